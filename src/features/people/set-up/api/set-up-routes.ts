import type { FastifyInstance } from 'fastify';
import { serverTask } from '../../../../platform/access/principal';
import type { Services } from '../../../../platform/services';
import { pick, present } from '../../../../platform/values/collections';
import { type Currency, parseCurrency } from '../../../../platform/values/currency';
import { Tenant } from '../../../../platform/writer/tenant.entity';
import { SecretLookUp } from '../../../access/secret-look-up';
import { authRoute, textsIn } from '../../api/auth-route';
import { badField, deadLink } from '../../auth-error';
import { nameIn } from '../../change-name';
import { emailIn } from '../../email-address';
import { hashNewPassword } from '../../passwords/new-password';
import { startSession } from '../../sessions/start-session';
import { submitAs } from '../../submit-as';
import { SetUpLink } from '../link.entity';
import { isUsable, SET_UP_SECRET } from '../links';
import { setUpFirm } from '../set-up-firm';

export function registerSetUpRoutes(app: FastifyInstance, services: Services): void {
  const { database, clock } = services;
  const links = new SecretLookUp(database, SET_UP_SECRET, SetUpLink, (_transaction, found) => found);

  async function open(token: string): Promise<{ link: SetUpLink; tenant: Tenant }> {
    const link = await links.findAfresh(token.trim());
    if (!link) throw deadLink();
    return database.run('read', link.tenantId, async (transaction) => {
      if (!(await isUsable(transaction, link, clock()))) throw deadLink();
      return { link, tenant: present(await transaction.find(Tenant, link.tenantId)) };
    });
  }

  authRoute(app, services, 'set-up-link', async (request) => {
    const { tenant } = await open(textsIn(request, ['token']).token);
    return pick(tenant, ['name', 'currency', 'timeZone']);
  });

  authRoute(app, services, 'set-up', async (request, reply) => {
    const given = textsIn(request, ['token', 'firmName', 'currency', 'timeZone', 'name', 'email', 'password']);
    const { link, tenant } = await open(given.token);
    const firmName = nameIn(given.firmName, 'firmName');
    const firm = { name: firmName, currency: currencyIn(given.currency), timeZone: given.timeZone.trim() };
    const person = { name: nameIn(given.name), email: emailIn(given.email) };
    const passwordHash = await hashNewPassword(services, given.password, { ...person, firmName });
    const input = { link, firm, admin: { ...person, passwordHash } };
    const { user } = await submitAs(services, serverTask(tenant.id, 'operator'), setUpFirm, input);
    return startSession(services, reply, user);
  });
}

function currencyIn(text: string): Currency {
  try {
    return parseCurrency(text);
  } catch (error) {
    throw badField('currency', (error as Error).message);
  }
}
