import type { FastifyInstance } from 'fastify';
import type { Services } from '../../../platform/services';
import { present } from '../../../platform/values/collections';
import { Tenant } from '../../../platform/writer/tenant.entity';
import { SecretLookUp } from '../../access/secret-look-up';
import { anyoneHasSmtp } from '../../email/smtp-presence';
import { acceptInvitation } from '../accept-invitation';
import { deadLink } from '../auth-error';
import { nameIn } from '../change-name';
import { emailIn } from '../email-address';
import { type Allowance, countGuess, networkOf } from '../guesses';
import { type LinkKind, UserLink } from '../links/link.entity';
import { LINK_SECRET } from '../links/links';
import { rememberBrowser } from '../passwords/known-browser';
import { hashNewPassword } from '../passwords/new-password';
import { emailResetLinks } from '../passwords/request-reset';
import { resetPassword } from '../passwords/set-password';
import { describeUser, startSession } from '../sessions/start-session';
import { submitAs } from '../submit-as';
import { User } from '../user.entity';
import { authRoute, textsIn } from './auth-route';

/** A link's holder has no quota, and each password that they try costs a few milliseconds. */
const USES_OF_A_LINK: Allowance = { atOnce: 30, everySeconds: 5 };
const RESET_REQUESTS: Allowance = { atOnce: 30, everySeconds: 10 };

interface OpenedLink {
  link: UserLink;
  user: User;
  firmName: string;
}

export function registerLinkRoutes(app: FastifyInstance, services: Services): void {
  const { database, clock } = services;
  const links = new SecretLookUp(database, LINK_SECRET, UserLink, (_transaction, found) => found);

  async function open(token: string, kind?: LinkKind): Promise<OpenedLink> {
    const link = await links.findAfresh(token.trim());
    if (!link || link.expiresAt <= clock() || link.kind !== (kind ?? link.kind)) throw deadLink();
    await countGuess(services, `link ${link.tenantId} ${link.id}`, USES_OF_A_LINK);
    return database.run('read', link.tenantId, async (transaction) => ({
      link,
      user: present(await transaction.find(User, link.userId)),
      firmName: present(await transaction.find(Tenant, link.tenantId)).name,
    }));
  }

  authRoute(app, services, 'link', async (request) => {
    const { link, user, firmName } = await open(textsIn(request, ['token']).token);
    return { kind: link.kind, email: user.email, tenant: { name: firmName } };
  });

  authRoute(app, services, 'accept-invitation', async (request, reply) => {
    const { token, password, ...given } = textsIn(request, ['token', 'name', 'password']);
    const { link, user, firmName } = await open(token, 'INVITATION');
    const name = nameIn(given.name);
    const passwordHash = await hashNewPassword(services, password, { email: user.email, name, firmName });
    const joined = await submitAs(services, user, acceptInvitation, { linkId: link.id, name, passwordHash });
    return startSession(services, reply, joined.user);
  });

  authRoute(app, services, 'reset-password', async (request, reply) => {
    const { token, password } = textsIn(request, ['token', 'password']);
    const { link, user, firmName } = await open(token, 'RESET');
    const passwordHash = await hashNewPassword(services, password, { email: user.email, name: user.name, firmName });
    const changed = await submitAs(services, user, resetPassword, { linkId: link.id, passwordHash });
    if (!changed.user.hasCodes) return startSession(services, reply, changed.user);
    // A link stands in for the password alone. No stranger's guesses must keep them from the sign-in that they still owe.
    rememberBrowser(reply, changed.user, services.settings);
    return { ...describeUser(changed.user), isSignedIn: false };
  });

  registerResetRequests(app, services);
}

/** The reply does not wait for the work, whose time would tell whether the address has an account. */
function registerResetRequests(app: FastifyInstance, services: Services): void {
  const underWay = new Set<Promise<unknown>>();
  app.addHook('onClose', () => Promise.all(underWay));

  authRoute(app, services, 'request-reset', async (request, reply) => {
    const email = emailIn(textsIn(request, ['email']).email);
    await countGuess(services, `reset from ${networkOf(request.ip)}`, RESET_REQUESTS);
    if (!(await anyoneHasSmtp(services))) return {};
    await reply.send({});
    const work: Promise<unknown> = emailResetLinks(services, email)
      .catch((err: unknown) => request.log.error({ err }, 'could not make a link to reset a password'))
      .finally(() => underWay.delete(work));
    underWay.add(work);
    return reply;
  });
}
