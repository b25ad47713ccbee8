import { IsNull, Not } from 'typeorm';
import type { Transaction } from '../../platform/database/transaction';
import { Outbox } from '../../platform/jobs/outbox';
import { emailsLeft, lockAllowance, postponeEmails, useAllowance } from './allowance';
import { Email, type EmailKind } from './email.entity';

/** Workers take turns at the tenant's allowance. An attempt renews its lease. */
export const EMAILS = new Outbox({
  entity: Email,
  leaseMs: 45_000,
  leaseEnd: 'nextAttemptAt',
  leaseMark: 'attemptCount',
  alsoSaved: ['sentAt', 'recipients'],
  givenUp: 'FAILED',
});

/** Somebody may be waiting for a document. Nobody waits for a reminder. */
const KINDS_BY_URGENCY: EmailKind[] = ['INVOICE', 'CREDIT_NOTE', 'REMINDER'];

export type Outcome = Pick<Email, 'status'> &
  Partial<Pick<Email, 'nextAttemptAt' | 'lastError' | 'sentAt' | 'recipients'>>;

/** Takes due emails for one attempt each. Only a first attempt counts against the day's allowance, once for each recipient. */
export async function leaseDueEmails(transaction: Transaction, now: Date, limit: number): Promise<Email[]> {
  const allowance = await lockAllowance(transaction, now);
  const leased: Email[] = [];
  for (const kind of KINDS_BY_URGENCY) {
    const left = emailsLeft(allowance, kind);
    const room = limit - leased.length;
    if (left === 0) await postponeEmails(transaction, allowance, kind, now);
    const emails = await (left === 0
      ? EMAILS.due(transaction, now, room, 'kind = $4 AND attempt_count > 0', [kind])
      : EMAILS.due(transaction, now, Math.min(room, left), 'kind = $4', [kind]));
    const firsts = emails.filter(({ attemptCount }) => attemptCount === 0);
    // Before a first attempt, it can only say why the email waited.
    for (const email of firsts) email.lastError = null;
    for (const email of emails) email.attemptCount++;
    const used = firsts.flatMap(({ recipients }) => recipients).length;
    await Promise.all([EMAILS.lease(transaction, emails, now), useAllowance(transaction, allowance, used)]);
    leased.push(...emails);
  }
  return leased;
}

/** Saves how the attempt went or, without that, renews its lease. Nothing, if a later attempt has taken the email over. */
export async function recordProgress(
  transaction: Transaction,
  email: Email,
  now: Date,
  outcome?: Outcome,
): Promise<void> {
  const [allowance, [held]] = await Promise.all([
    lockAllowance(transaction, now),
    EMAILS.stillHeld(transaction, [email]),
  ]);
  if (!held) return;
  if (held.row.recipients.length === 0) {
    // The customer was erased during the attempt. Only whether it reached anyone is worth recording.
    const arrived = { status: 'SENT', sentAt: outcome?.sentAt } as const;
    if (arrived.sentAt) await EMAILS.save(transaction, [Object.assign(held.row, arrived)]);
    return;
  }
  if (!outcome) return EMAILS.lease(transaction, [email], now);
  // A reminder follows the customer's addresses, which may have become more.
  await useAllowance(transaction, allowance, email.recipients.length - held.row.recipients.length);
  await EMAILS.save(transaction, [Object.assign(email, { nextAttemptAt: null, lastError: null }, outcome)]);
}

/** One look-up for each kind, as the index has it. */
export async function nextAttemptTime(transaction: Transaction): Promise<Date | null> {
  const [next] = await transaction.query<{ at: Date | null }>(
    `SELECT min((SELECT min(next_attempt_at) FROM emails WHERE tenant_id = $1 AND kind = wanted)) AS at
     FROM unnest($2::text[]) AS wanted`,
    [transaction.tenantId, KINDS_BY_URGENCY],
  );
  return next?.at ?? null;
}

/** For when no process has SMTP settings any more. */
export async function abandonEmails(transaction: Transaction, now: Date): Promise<void> {
  await lockAllowance(transaction, now);
  const ended = { status: 'NOT_CONFIGURED', nextAttemptAt: null, lastError: null } as const;
  await transaction.updateWhere(Email, { nextAttemptAt: Not(IsNull()) }, ended);
}
