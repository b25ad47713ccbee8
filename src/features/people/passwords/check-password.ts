import type { FastifyRequest } from 'fastify';
import type { Services } from '../../../platform/services';
import { type Allowance, networkOf, takeGuess } from '../guesses';
import { findUsersByEmail } from '../sign-in';
import type { User } from '../user.entity';
import { matching } from './hashing';
import { isMarked, markOf, marksIn } from './known-browser';

/** One network gets too few guesses at an address to use up the address's own. */
export const SIGN_INS = {
  addressFromNetwork: { atOnce: 15, everySeconds: 120 },
  network: { atOnce: 300, everySeconds: 2 },
  address: { atOnce: 100, everySeconds: 36 },
  knownBrowser: { atOnce: 15, everySeconds: 120 },
} satisfies Record<string, Allowance>;

/**
 * The users of this address whose password this is. A right password counts as a guess too: an admin who gave the address
 * an account of their own could otherwise try each of its passwords on the other tenants for free.
 */
export async function checkPassword(
  services: Services,
  request: FastifyRequest,
  email: string,
  password: string,
): Promise<User[]> {
  const network = networkOf(request.ip);
  const refusal =
    (await takeGuess(services, `sign in ${email} from ${network}`, SIGN_INS.addressFromNetwork)) ??
    (await takeGuess(services, `sign in from ${network}`, SIGN_INS.network)) ??
    (await takeGuess(services, `sign in ${email}`, SIGN_INS.address));
  const users = refusal ? await knownUsers(services, request, email) : await findUsersByEmail(services, email);
  if (refusal && users.length === 0) throw refusal;
  return matching(users, password);
}

/** Those who have signed in with this browser, and have guesses left in it. */
async function knownUsers(services: Services, request: FastifyRequest, email: string): Promise<User[]> {
  const marks = marksIn(request, services.settings);
  if (marks.length === 0) return [];
  const known = [];
  for (const user of await findUsersByEmail(services, email)) {
    if (isMarked(user, marks) && !(await takeGuess(services, `sign in as ${markOf(user)}`, SIGN_INS.knownBrowser)))
      known.push(user);
  }
  return known;
}
