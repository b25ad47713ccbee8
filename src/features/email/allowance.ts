// Every tenant's mail leaves through the operator's server, so each may begin only so many emails a day.
import { isAmong } from '../../platform/database/planner';
import type { Transaction } from '../../platform/database/transaction';
import { present } from '../../platform/values/collections';
import { addDays, type Day, dayIn } from '../../platform/values/dates';
import type { EmailKind } from './email.entity';

export const DEFAULT_EMAILS_PER_DAY = 10_000;

/** Reminders leave a part over, so that a night's reminders never make the day's invoices wait. */
const SHARE: Record<EmailKind, number> = { INVOICE: 1, CREDIT_NOTE: 1, REMINDER: 0.8 };
const MAX_POSTPONED_AT_ONCE = 5_000;
const USED_UP = 'It waits, because the daily allowance of emails is used up. The operator can raise it.';

export interface Allowance {
  emailsPerDay: number;
  /** In UTC, because a tenant can change its own time zone. */
  usedOn: Day;
  usedCount: number;
  /** Resets of passwords may be as many again. Strangers can ask for them, so they take nothing from the rest. */
  resetCount: number;
}

/** Today's allowance. Its lock makes workers lease a tenant's emails in turn. */
export async function lockAllowance(transaction: Transaction, now: Date): Promise<Allowance> {
  const [allowance] = await transaction.query<Allowance>(
    `INSERT INTO email_allowances AS item (tenant_id, used_on) VALUES ($1, $2)
     ON CONFLICT (tenant_id) DO UPDATE SET used_on = greatest(item.used_on, $2),
       used_count = CASE WHEN item.used_on >= $2 THEN item.used_count ELSE 0 END,
       reset_count = CASE WHEN item.used_on >= $2 THEN item.reset_count ELSE 0 END
     RETURNING coalesce(emails_per_day, $3) AS "emailsPerDay", used_on AS "usedOn", used_count AS "usedCount",
       reset_count AS "resetCount"`,
    [transaction.tenantId, dayIn('UTC', now), DEFAULT_EMAILS_PER_DAY],
  );
  return present(allowance);
}

export function emailsLeft({ emailsPerDay, usedCount }: Allowance, kind: EmailKind): number {
  return Math.max(0, Math.ceil(emailsPerDay * SHARE[kind]) - usedCount);
}

export async function useAllowance(transaction: Transaction, allowance: Allowance, count: number): Promise<void> {
  if (count <= 0) return;
  allowance.usedCount += count;
  await transaction.query('UPDATE email_allowances SET used_count = $2 WHERE tenant_id = $1', [
    transaction.tenantId,
    allowance.usedCount,
  ]);
}

export async function countReset(transaction: Transaction): Promise<void> {
  await transaction.query('UPDATE email_allowances SET reset_count = reset_count + 1 WHERE tenant_id = $1', [
    transaction.tenantId,
  ]);
}

/** Moves due emails that have not begun to the next day, and says why. */
export async function postponeEmails(
  transaction: Transaction,
  { usedOn }: Allowance,
  kind: EmailKind,
  now: Date,
): Promise<void> {
  const due = `
    SELECT id FROM emails WHERE tenant_id = $1 AND kind = $2 AND next_attempt_at <= $3 AND attempt_count = 0
    LIMIT $6`;
  await transaction.query(
    `UPDATE emails SET next_attempt_at = $4, last_error = $5
     WHERE tenant_id = $1 AND ${isAmong('id', due)}`,
    [transaction.tenantId, kind, now, new Date(addDays(usedOn, 1)), USED_UP, MAX_POSTPONED_AT_ONCE],
  );
}

/** What was postponed is due again, and goes as far as the new allowance reaches. */
export async function setAllowance(transaction: Transaction, emailsPerDay: number): Promise<void> {
  await transaction.query(
    `INSERT INTO email_allowances (tenant_id, emails_per_day) VALUES ($1, $2)
     ON CONFLICT (tenant_id) DO UPDATE SET emails_per_day = $2`,
    [transaction.tenantId, emailsPerDay],
  );
  await transaction.query(
    `UPDATE emails SET next_attempt_at = requested_at, last_error = NULL
     WHERE tenant_id = $1 AND next_attempt_at > requested_at AND attempt_count = 0`,
    [transaction.tenantId],
  );
}

/** The allowances that the operator has set, by tenant. */
export async function readAllowances(transaction: Transaction): Promise<Map<string, number>> {
  const rows = await transaction.query<{ id: string; emailsPerDay: number }>(
    'SELECT tenant_id AS id, emails_per_day AS "emailsPerDay" FROM email_allowances WHERE emails_per_day IS NOT NULL',
  );
  return new Map(rows.map(({ id, emailsPerDay }) => [id, emailsPerDay]));
}
