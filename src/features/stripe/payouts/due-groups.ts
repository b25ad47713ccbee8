// Finds what is worth judging, without the tenant's lock: what is due by its day, and what the event log has touched.
import type { Transaction } from '../../../platform/database/transaction';
import { pluck, present } from '../../../platform/values/collections';
import { dayIn } from '../../../platform/values/dates';
import { min } from '../../../platform/values/decimal';
import { prefixOf } from '../../../platform/values/ids';
import { BookHead } from '../../../platform/writer/book-head.entity';
import type { Event } from '../../../platform/writer/event.entity';
import { Tenant } from '../../../platform/writer/tenant.entity';
import { LedgerEntry } from '../../ledger/ledger-entry.entity';
import { MANUAL_KEY } from '../../ledger/ledger-keys';
import { LedgerTransaction } from '../../ledger/ledger-transaction.entity';
import { Payment } from '../../payments/payment.entity';
import { Refund } from '../../payments/refund.entity';
import { StripeEvent } from '../stripe-event.entity';
import { StripeBalanceTransaction } from './balance-transaction.entity';
import { banks } from './banks';
import type { PayoutSettings } from './payout-settings.entity';

const MAX_EVENTS = 2_000n;
const MAX_DUE = 500;

/** Stripe lists the newest first. To be booked in the order of time, what is new waits until its sweep is whole. */
const DUE = `
  SELECT group_id AS "groupId" FROM stripe_balance_transactions
  WHERE tenant_id = $1 AND due_on <= $2 AND (status <> 'RECEIVED' OR $3) ORDER BY id LIMIT ${MAX_DUE}`;

type Change = Pick<Event, 'type' | 'subjectId'>;

export interface DueGroups {
  groupIds: string[];
  /** Of the last event that was read. */
  eventSequence: bigint;
  hasMore: boolean;
}

export async function findDueGroups(transaction: Transaction, settings: PayoutSettings, now: Date): Promise<DueGroups> {
  const { tenantId } = transaction;
  const [tenant, [head]] = await Promise.all([
    transaction.find(Tenant, tenantId),
    transaction.findAll(BookHead, 'tenantId', [tenantId]),
  ]);
  const last = present(head).eventSequence;
  const eventSequence = min(last, settings.eventSequence + MAX_EVENTS);
  const [due, changes] = await Promise.all([
    transaction.query<{ groupId: string }>(DUE, [tenantId, dayIn(present(tenant).timeZone, now), !settings.sweep]),
    transaction.query<Change>(
      'SELECT type, subject_id AS "subjectId" FROM events WHERE tenant_id = $1 AND sequence > $2 AND sequence <= $3',
      [tenantId, settings.eventSequence, eventSequence],
    ),
  ]);
  return {
    groupIds: [...new Set(pluck([...due, ...(await touchedBy(transaction, changes))], 'groupId'))],
    eventSequence,
    hasMore: due.length === MAX_DUE || eventSequence < last,
  };
}

async function touchedBy(transaction: Transaction, changes: Change[]): Promise<StripeBalanceTransaction[]> {
  const idsOf = ({ idPrefix }: { idPrefix: string }): string[] =>
    pluck(changes, 'subjectId').filter((id) => prefixOf(id) === idPrefix);
  const [payments, refunds, events, postings] = await Promise.all([
    transaction.findAll(Payment, 'id', idsOf(Payment)),
    transaction.findAll(Refund, 'id', idsOf(Refund)),
    transaction.findAll(StripeEvent, 'id', idsOf(StripeEvent)),
    transaction.findAll(LedgerTransaction, 'id', idsOf(LedgerTransaction)),
  ]);
  const groupIds = [...pluck(payments, 'externalId'), ...pluck(events, 'paymentIntentId')];
  const recordKeys = [
    ...payments.flatMap(({ id, replacesPaymentId }) => [id, replacesPaymentId]),
    ...pluck(refunds, 'externalId'),
    ...postings.flatMap(({ idempotencyKey, reversesId }) => [idempotencyKey, reversesId]),
  ];
  const found = await Promise.all([
    transaction.findAll(StripeBalanceTransaction, 'groupId', groupIds),
    transaction.findAll(StripeBalanceTransaction, 'recordKey', recordKeys),
    payoutsTouchedBy(transaction, changes, postings),
  ]);
  return found.flat();
}

/** Those with the amount of a new journal entry or of a waiting bank line, and those that may now find an account. */
async function payoutsTouchedBy(
  transaction: Transaction,
  changes: Change[],
  postings: LedgerTransaction[],
): Promise<StripeBalanceTransaction[]> {
  const atBanks = changes.some(
    ({ type }) => banks().changes.includes(type) || type === 'stripe_balance_transaction.assigned',
  );
  const byHand = postings.filter(({ idempotencyKey }) => idempotencyKey.startsWith(MANUAL_KEY));
  const [entries, ofLines] = await Promise.all([
    transaction.findAll(LedgerEntry, 'transactionSequence', pluck(byHand, 'sequence')),
    atBanks ? banks().waitingAmounts(transaction) : [],
  ]);
  const amounts = [...entries.flatMap(({ amount }) => [amount, -amount]), ...ofLines.map((amount) => -amount)];
  if (amounts.length === 0 && !atBanks) return [];
  return transaction
    .select(StripeBalanceTransaction)
    .andWhere("item.arrivesOn IS NOT NULL AND (item.amount = ANY (:amounts) OR item.status = 'WAITING')", { amounts })
    .orderBy('item.id')
    .getMany();
}
