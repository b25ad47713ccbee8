// argon2id, on libuv's threads. The users of one address share a salt, so a sign-in takes one hash whether the address
// is in no tenant or in fifty, and its time tells nothing.
import { randomBytes, timingSafeEqual } from 'node:crypto';
import { hash } from '@node-rs/argon2';
import { Turns } from '../turns';
import type { User } from '../user.entity';

/** The first of OWASP's equally strong settings. The library's algorithm is argon2id unless told otherwise. */
const COST = { memoryCost: 47_104, timeCost: 1, parallelism: 1 };
/** Of libuv's four threads, which also serve files and DNS. */
export const MAX_HASHES_AT_ONCE = 2;

const turns = new Turns(MAX_HASHES_AT_ONCE);

/** `users` are those of the address whose password this is to be. */
export function hashPassword(password: string, users: User[]): Promise<string> {
  return hashWith(password, saltsOf(users)[0]);
}

/** Those of the users whose password this is. */
export async function matching(users: User[], password: string): Promise<User[]> {
  // An address has a second salt only if its first two passwords were set at the same moment.
  const [first, ...others] = saltsOf(users);
  const hashes = await Promise.all([first, ...others].map((salt) => hashWith(password, salt)));
  return users.filter(({ passwordHash }) => hashes.some((each) => isSameSecret(each, passwordHash ?? '')));
}

export function isSameSecret(one: string, other: string): boolean {
  const [left, right] = [Buffer.from(one), Buffer.from(other)];
  return left.length === right.length && timingSafeEqual(left, right);
}

function hashWith(password: string, salt?: string): Promise<string> {
  return turns.take(() => hash(password, { ...COST, salt: salt ? Buffer.from(salt, 'base64') : randomBytes(16) }));
}

/** A hash is spelled $argon2id$version$cost$salt$digest. */
function saltsOf(users: User[]): string[] {
  return [...new Set(users.flatMap(({ passwordHash }) => passwordHash?.split('$')[4] ?? []))].sort();
}
