import type { FastifyRequest } from 'fastify';
import type { Services } from '../../../platform/services';
import { present } from '../../../platform/values/collections';
import { type Allowance, networkOf, takeGuess } from '../guesses';
import { findUsersByEmail } from '../sign-in';
import type { User } from '../user.entity';
import { matching } from './hashing';
import { isMarked, markOf, marksIn } from './known-browser';

/** One network gets too few guesses at an address to use up the address's own. */
const SIGN_INS = {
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
  const ofNetwork =
    (await takeGuess(services, `sign in ${email} from ${network}`, SIGN_INS.addressFromNetwork)) ??
    (await takeGuess(services, `sign in from ${network}`, SIGN_INS.network));
  const refusal = ofNetwork ?? (await takeGuess(services, `sign in ${email}`, SIGN_INS.address));
  const users = await findUsersByEmail(services, email);
  if (!refusal) return matching(users, password);

  // Strangers may have used up the guesses. Those who come from where they have signed in before are still heard.
  const marks = marksIn(request, services.settings);
  const known = [];
  for (const user of users) {
    if ((!ofNetwork && user.lastNetwork === network) || (await hasGuessInBrowser(services, user, marks)))
      known.push(user);
  }
  if (ofNetwork && known.length === 0) throw ofNetwork;
  // The same hash and the same refusal for everyone else, so that a neighbour on their network learns nothing.
  const matched = await matching(known, password);
  if (matched.length === 0) throw refusal;
  return matched;
}

async function hasGuessInBrowser(services: Services, user: User, marks: string[]): Promise<boolean> {
  return (
    isMarked(user, marks) && !(await takeGuess(services, `sign in as ${present(markOf(user))}`, SIGN_INS.knownBrowser))
  );
}
