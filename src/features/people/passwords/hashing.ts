// argon2id, on libuv's threads. The users of one address share a salt, so a sign-in takes one hash whether the address
// is in no tenant or in fifty, and its time tells nothing.
import { randomBytes } from 'node:crypto';
import { hash, type Options, parseOptions } from '@node-rs/argon2';
import { isSameSecret } from '../../../platform/secrets/same-secret';
import { indexBy, present } from '../../../platform/values/collections';
import { Turns } from '../turns';
import type { User } from '../user.entity';

/** As OWASP's ASVS asks. The library's algorithm is argon2id unless told otherwise. */
const COST = { memoryCost: 47_104, timeCost: 1, parallelism: 1 };
/** Of libuv's four threads, which also serve files and DNS. */
const MAX_HASHES_AT_ONCE = 2;

const turns = new Turns(MAX_HASHES_AT_ONCE);

/** `users` are those of the address whose password this is to be. */
export function hashPassword(password: string, users: User[]): Promise<string> {
  return hashWith(password, { ...COST, salt: settingsOf(users)[0]?.salt ?? randomBytes(16) });
}

/** Those of the users whose password this is. */
export async function matching(users: User[], password: string): Promise<User[]> {
  // There are others only if the address's first two passwords were set at the same moment, or the cost has changed.
  const [first = COST, ...others] = settingsOf(users);
  const hashes = await Promise.all([first, ...others].map((settings) => hashWith(password, settings)));
  return users.filter(({ passwordHash }) => hashes.some((each) => isSameSecret(each, passwordHash ?? '')));
}

function hashWith(password: string, settings: Options): Promise<string> {
  return turns.take(() => hash(password, settings));
}

/** The distinct costs and salts. A hash is spelled $argon2id$version$cost$salt$digest. */
function settingsOf(users: User[]): Options[] {
  const hashes = users.flatMap(({ passwordHash }) => passwordHash ?? []);
  return [...indexBy(hashes, (each) => each.slice(0, each.lastIndexOf('$'))).values()].map((each) => ({
    ...parseOptions(each),
    salt: Buffer.from(present(each.split('$')[4]), 'base64'),
  }));
}
