import type { Transaction } from '../../database/transaction';
import { Email } from './email.entity';

/** An attempt renews its claim well within this time. Once it lapses, the worker is taken to be dead. */
export const CLAIM_MS = 45_000;

export type Progress = Pick<Email, 'status'> & Partial<Pick<Email, 'nextAttemptAt' | 'lastError' | 'sentAt'>>;

/** Takes due emails for one attempt each, longest waiting first. */
export async function claimDueEmails(transaction: Transaction, now: Date, limit: number): Promise<Email[]> {
  const table = transaction.table(Email);
  const claimed = await transaction.query<object>(
    `UPDATE emails AS item SET attempt_count = attempt_count + 1, next_attempt_at = $3
     WHERE tenant_id = $1 AND id = ANY (ARRAY(
       SELECT id FROM emails WHERE tenant_id = $1 AND next_attempt_at <= $2
       ORDER BY next_attempt_at LIMIT $4 FOR NO KEY UPDATE SKIP LOCKED))
     RETURNING ${table.selection}`,
    [transaction.tenantId, now, claimEnd(now), limit],
  );
  return claimed.map((row) => table.hydrate(row));
}

export function claimEnd(now: Date): Date {
  return new Date(now.getTime() + CLAIM_MS);
}

/** Changes nothing if a later attempt has taken the email over. */
export async function recordProgress(transaction: Transaction, email: Email, progress: Progress): Promise<void> {
  const { status, nextAttemptAt, lastError, sentAt } = progress;
  await transaction.query(
    `UPDATE emails SET status = $4, next_attempt_at = $5, last_error = $6, sent_at = $7
     WHERE tenant_id = $1 AND id = $2 AND attempt_count = $3`,
    [transaction.tenantId, email.id, email.attemptCount, status, nextAttemptAt, lastError, sentAt],
  );
}

export async function nextAttemptTime(transaction: Transaction): Promise<Date | null> {
  const [next] = await transaction.query<{ at: Date | null }>(
    'SELECT min(next_attempt_at) AS at FROM emails WHERE tenant_id = $1',
    [transaction.tenantId],
  );
  return next?.at ?? null;
}
