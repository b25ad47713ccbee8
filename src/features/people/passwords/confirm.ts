import type { Services } from '../../../platform/services';
import { AuthError, badField } from '../auth-error';
import { type Allowance, countGuess } from '../guesses';
import type { Person } from '../sessions/person';
import type { Session } from '../sessions/session.entity';
import { matching } from './hashing';

const CONFIRMATIONS: Allowance = { atOnce: 10, everySeconds: 120 };
const FRESH_MINUTES = 15;

/** Before a change that a stolen cookie must not be enough for. */
export async function confirmPassword(
  services: Services,
  { user, session }: Person,
  password: string | undefined,
  field = 'password',
): Promise<void> {
  if (!user.passwordHash) {
    requireFreshSignIn(services, session);
    return;
  }
  if (!password) throw badField(field, 'Enter your password.');
  // For each session, so that a thief cannot use up the guesses with which its owner would end it.
  await countGuess(services, `confirm ${user.tenantId} ${session.id}`, CONFIRMATIONS);
  if ((await matching([user], password)).length === 0) throw badField(field, 'This is not your password.');
}

/** For someone who has no password, a recent sign-in stands in for it. */
export function requireFreshSignIn({ clock }: Services, { createdAt }: Session): void {
  if (clock().getTime() - createdAt.getTime() < FRESH_MINUTES * 60_000) return;
  const message = 'To show that it is you, sign out and in again first.';
  throw new AuthError('BAD_USER_INPUT', message, { reason: 'SIGN_IN_AGAIN' });
}
