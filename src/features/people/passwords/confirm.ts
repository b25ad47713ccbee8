import type { Services } from '../../../platform/services';
import { AuthError, badField } from '../auth-error';
import { type Allowance, countGuess } from '../guesses';
import type { Person } from '../sessions/person';
import { matching } from './hashing';

const CONFIRMATIONS: Allowance = { atOnce: 10, everySeconds: 120 };
const RECENT_MINUTES = 15;

/** Before a change that a stolen cookie must not be enough for. Someone with no password must have just signed in. */
export async function confirmPassword(
  services: Services,
  { user, session }: Person,
  password: string | undefined,
  field = 'password',
): Promise<void> {
  if (!user.passwordHash) {
    if (services.clock().getTime() - session.createdAt.getTime() < RECENT_MINUTES * 60_000) return;
    const message = `Sign out and in again first. This needs a sign-in within the last ${RECENT_MINUTES} minutes.`;
    throw new AuthError('BAD_USER_INPUT', message, { reason: 'SIGN_IN_AGAIN' });
  }
  if (!password) throw badField(field, 'Enter your password.');
  // For each session, so that a thief cannot use up the guesses with which its owner would end it.
  await countGuess(services, `confirm ${user.tenantId} ${session.id}`, CONFIRMATIONS);
  if ((await matching([user], password)).length === 0) throw badField(field, 'This is not your password.');
}
