import { isDeepStrictEqual } from 'node:util';
import { type Answer, ApiError, type Call } from './protocol';
import type { StripeAccount } from './stripe-account';

const LIFETIME_SECONDS = 86_400;

const stored = new WeakMap<StripeAccount, Map<string, { call: Call; answer: Answer; at: number }>>();

/** Repeats a key's first answer for 24 hours, and then forgets it. A request that was invalid leaves no trace. */
export function onceForKey(account: StripeAccount, call: Call, work: () => Answer): Answer {
  const key = call.idempotencyKey;
  if (key === undefined) return work();
  const keys = stored.get(account) ?? new Map();
  stored.set(account, keys);

  const first = keys.get(key);
  if (first && account.now < first.at + LIFETIME_SECONDS) {
    if (isDeepStrictEqual(first.call, call)) return { ...first.answer, headers: { 'idempotent-replayed': 'true' } };
    const message = 'Keys for idempotent requests can only be used with the same parameters they were first used with.';
    return new ApiError(400, message, { type: 'idempotency_error' }).answer;
  }
  const answer = work();
  if (answer.status !== 400) keys.set(key, { call, answer, at: account.now });
  return answer;
}
