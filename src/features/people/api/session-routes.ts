import type { FastifyInstance } from 'fastify';
import { Coalescer } from '../../../platform/database/coalescer';
import { declared } from '../../../platform/features';
import { SESSION_COOKIE, setCookie } from '../../../platform/http/cookies';
import type { Services } from '../../../platform/services';
import { anyoneHasSmtp } from '../../email/smtp-presence';
import { emailIn } from '../email-address';
import { checkPassword } from '../passwords/check-password';
import { signOut } from '../sessions/end-sessions';
import { findPerson } from '../sessions/visitor';
import { finishSignIn } from '../sign-in';
import { authRoute, textsIn } from './auth-route';

export function registerSessionRoutes(app: FastifyInstance, services: Services): void {
  // However many strangers ask, they hold one connection between them.
  const canEmail = new Coalescer(async (askers: null[]) => {
    const answer = await anyoneHasSmtp(services);
    return askers.map(() => answer);
  });

  app.get('/auth/state', async (request, reply): Promise<object> => {
    reply.header('cache-control', 'no-store');
    const person = await findPerson(services, request);
    const state = {
      signedIn: person !== undefined,
      mustEnrol: person?.mustEnrol,
      canEmail: await canEmail.ask(null),
    };
    for (const extension of declared('signIn')) Object.assign(state, await extension.state?.(services, person));
    return state;
  });

  authRoute(app, services, 'sign-in', async (request, reply) => {
    const { email, password, ...answers } = textsIn(request, ['email', 'password'], ['tenantId', 'code']);
    return finishSignIn(services, reply, await checkPassword(services, request, emailIn(email), password), answers);
  });

  authRoute(app, services, 'sign-out', async (request, reply) => {
    const person = await findPerson(services, request);
    if (person) await signOut(services, person);
    setCookie(reply, SESSION_COOKIE, '', services.settings, { maxAge: 0 });
    return {};
  });
}
