// What a person changes about themselves. None of it is in GraphQL, where every input is fingerprinted for good.
import type { FastifyInstance } from 'fastify';
import type { Services } from '../../../platform/services';
import { present } from '../../../platform/values/collections';
import { Tenant } from '../../../platform/writer/tenant.entity';
import { badField } from '../auth-error';
import { changeName, nameIn } from '../change-name';
import { confirmPassword } from '../passwords/confirm';
import { hashNewPassword } from '../passwords/new-password';
import { changePassword } from '../passwords/set-password';
import { endOwnSessions } from '../sessions/end-sessions';
import { startSession } from '../sessions/start-session';
import { requireEnrolledPerson } from '../sessions/visitor';
import { submitAs } from '../submit-as';
import { authRoute, textsIn } from './auth-route';

export function registerAccountRoutes(app: FastifyInstance, services: Services): void {
  authRoute(app, services, 'change-name', async (request) => {
    const person = await requireEnrolledPerson(services, request);
    await submitAs(services, person, changeName, { userId: person.id, name: nameIn(textsIn(request, ['name']).name) });
    return {};
  });

  authRoute(app, services, 'change-password', async (request, reply) => {
    const person = await requireEnrolledPerson(services, request);
    const { tenantId, email, name, passwordHash: current } = person.user;
    const { currentPassword, password } = textsIn(request, ['currentPassword', 'password']);
    if (!current) throw badField('currentPassword', 'You sign in through a provider, and have no password here.');
    await confirmPassword(services, person, currentPassword, 'currentPassword');
    const firm = await services.database.run('read', tenantId, (transaction) => transaction.find(Tenant, tenantId));
    const passwordHash = await hashNewPassword(services, password, { email, name, firmName: present(firm).name });
    const { user } = await submitAs(services, person, changePassword, { sessionId: person.session.id, passwordHash });
    return startSession(services, reply, user);
  });

  authRoute(app, services, 'end-sessions', async (request, reply) => {
    const person = await requireEnrolledPerson(services, request);
    const { sessionId, password } = textsIn(request, [], ['sessionId', 'password']);
    await confirmPassword(services, person, password);
    const { user, session } = person;
    await submitAs(services, person, endOwnSessions, { userId: user.id, currentId: session.id, sessionId });
    // The cookie is replaced, so that a copy of it ends too. Without a password, nothing earns a new session.
    if (user.passwordHash && sessionId !== session.id) await startSession(services, reply, user);
    return {};
  });
}
