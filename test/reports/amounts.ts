import type { Reply } from '../support/firm';

/** A reply with each `{ amount }` replaced by the amount, so that expected figures read as a table. */
export function amounts(reply: Reply): Reply {
  if (Array.isArray(reply)) return reply.map(amounts);
  if (typeof reply !== 'object' || reply === null) return reply;
  if (Object.keys(reply).join() === 'amount' && typeof reply.amount === 'string') return reply.amount;
  return Object.fromEntries(Object.entries(reply).map(([name, value]) => [name, amounts(value)]));
}
