import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Services } from '../../../../platform/services';
import { authRoute, textsIn } from '../../api/auth-route';
import { AuthError } from '../../auth-error';
import { type Allowance, countGuess } from '../../guesses';
import { confirmPassword, requireFreshSignIn } from '../../passwords/confirm';
import type { Person } from '../../sessions/person';
import { startSession } from '../../sessions/start-session';
import { requireEnrolledPerson, requirePerson } from '../../sessions/visitor';
import { submitAs } from '../../submit-as';
import { makeAppSecret, uriOf } from '../app-codes';
import { beginEnrolment, confirmEnrolment, renewRecoveryCodes, turnCodesOff } from '../own-codes';
import { makeRecoveryCodes } from '../recovery-codes';
import { spendCode } from '../spend-code';

const ENROLMENT_STEPS: Allowance = { atOnce: 30, everySeconds: 10 };

export function registerCodesRoutes(app: FastifyInstance, services: Services): void {
  async function enrollingPerson(request: FastifyRequest): Promise<Person> {
    const person = await requirePerson(services, request);
    await countGuess(services, `enrol ${person.tenantId} ${person.session.id}`, ENROLMENT_STEPS);
    return person;
  }

  /** A stolen cookie is not enough: they give their password and a code again. */
  async function provenPerson(request: FastifyRequest): Promise<Person> {
    const person = await requireEnrolledPerson(services, request);
    const { code, password } = textsIn(request, ['code'], ['password']);
    if (!person.user.hasCodes) throw new AuthError('BAD_USER_INPUT', 'You have not set codes up.');
    await confirmPassword(services, person, password);
    await spendCode(services, person.user, code);
    return person;
  }

  authRoute(app, services, 'codes/begin', async (request) => {
    const person = await enrollingPerson(request);
    const { user, session } = person;
    if (!user.passwordHash) requireFreshSignIn(services, session);
    const secret = makeAppSecret();
    const { tenant } = await submitAs(services, person, beginEnrolment, { sessionId: session.id, secret });
    return { secret, uri: uriOf(secret, tenant.name, user.email) };
  });

  authRoute(app, services, 'codes/confirm', async (request, reply) => {
    const person = await enrollingPerson(request);
    const { code, password } = textsIn(request, ['code'], ['password']);
    if (person.user.passwordHash) await confirmPassword(services, person, password);
    const { recoveryCodes, recoveryHashes } = makeRecoveryCodes();
    const input = { sessionId: person.session.id, code, recoveryHashes };
    await startSession(services, reply, (await submitAs(services, person, confirmEnrolment, input)).user);
    return { recoveryCodes };
  });

  authRoute(app, services, 'codes/renew', async (request, reply) => {
    const person = await provenPerson(request);
    const { recoveryCodes, recoveryHashes } = makeRecoveryCodes();
    await submitAs(services, person, renewRecoveryCodes, { sessionId: person.session.id, recoveryHashes });
    await startSession(services, reply, person.user);
    return { recoveryCodes };
  });

  authRoute(app, services, 'codes/turn-off', async (request, reply) => {
    const person = await provenPerson(request);
    const { user } = await submitAs(services, person, turnCodesOff, { sessionId: person.session.id });
    return startSession(services, reply, user);
  });
}
