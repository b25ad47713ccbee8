// Allowances of guesses, which all servers share. A row says when its allowance will be full again.
import { hash } from 'node:crypto';
import ipaddr from 'ipaddr.js';
import { DeniedError } from '../../platform/graphql/errors';
import type { Services } from '../../platform/services';
import { databaseTurns } from './turns';

export interface Allowance {
  atOnce: number;
  /** One more guess is allowed after each such pause. */
  everySeconds: number;
}

// Each guess also clears away a few full allowances, so the table holds little more than those in use.
const TAKE_ONE = `
  WITH forgotten AS (
    DELETE FROM guess_allowances WHERE holder IN (
      SELECT holder FROM guess_allowances WHERE full_at < $2 AND holder <> $1 LIMIT 4 FOR UPDATE SKIP LOCKED)
  )
  INSERT INTO guess_allowances AS item (holder, full_at) VALUES ($1, $2::timestamptz + make_interval(secs => $3))
  ON CONFLICT (holder) DO UPDATE SET full_at = greatest(item.full_at, $2) + make_interval(secs => $3)
    WHERE item.full_at <= $2::timestamptz + make_interval(secs => $4)
  RETURNING true`;

/** Takes one guess from the holder's allowance, or gives the refusal if none is left. */
export async function takeGuess(
  { database, clock }: Pick<Services, 'database' | 'clock'>,
  holder: string,
  { atOnce, everySeconds }: Allowance,
): Promise<DeniedError | undefined> {
  const values = [hash('sha256', holder, 'buffer'), clock(), everySeconds, (atOnce - 1) * everySeconds];
  const taken = await databaseTurns.take(() => database.administer(TAKE_ONE, values));
  if (taken.length > 0) return undefined;
  const wait = everySeconds < 120 ? 'a minute or two' : `${Math.ceil(everySeconds / 60)} minutes`;
  const headers = { 'retry-after': String(everySeconds) };
  return new DeniedError('RATE_LIMITED', `There have been too many attempts. Try again in ${wait}.`, headers);
}

/** Call it before the guess is checked, so that guesses sent together cannot pass the limit. */
export async function countGuess(...guess: Parameters<typeof takeGuess>): Promise<void> {
  const refusal = await takeGuess(...guess);
  if (refusal) throw refusal;
}

/** Fills the allowance again. */
export async function forgetGuesses({ database }: Pick<Services, 'database'>, holder: string): Promise<void> {
  const sql = 'DELETE FROM guess_allowances WHERE holder = $1';
  await databaseTurns.take(() => database.administer(sql, [hash('sha256', holder, 'buffer')]));
}

/** An IPv4 address, or the /56 of an IPv6 one, since a single subscriber may hold all of that. */
export function networkOf(ip: string): string {
  if (!ipaddr.isValid(ip)) return 'unknown';
  return ipaddr.process(ip).toByteArray().slice(0, 7).join('.');
}
