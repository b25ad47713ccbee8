import type { Services } from '../../../platform/services';
import { badField } from '../auth-error';
import { type Allowance, countGuess } from '../guesses';
import type { Person } from '../sessions/person';
import { matching } from './hashing';

export const CONFIRMATIONS: Allowance = { atOnce: 10, everySeconds: 120 };

/** Before a change that a stolen cookie must not be enough for. Someone who has no password passes. */
export async function confirmPassword(
  services: Services,
  { user, session }: Person,
  password: string | undefined,
  field = 'password',
): Promise<void> {
  if (!user.passwordHash) return;
  if (!password) throw badField(field, 'Enter your password.');
  // For each session, so that a thief cannot use up the guesses with which its owner would end it.
  await countGuess(services, `confirm ${user.tenantId} ${session.id}`, CONFIRMATIONS);
  if ((await matching([user], password)).length === 0) throw badField(field, 'This is not your password.');
}
