// What Stripe's events, or the firm itself, have booked of the money that balance transactions tell of.
import type { Transaction } from '../../../platform/database/transaction';
import { pluck, present } from '../../../platform/values/collections';
import type { Day } from '../../../platform/values/dates';
import type { CurrencyAmount } from '../../../platform/values/money';
import { LedgerEntry } from '../../ledger/ledger-entry.entity';
import { LedgerTransaction } from '../../ledger/ledger-transaction.entity';
import { type AtBank, plain } from '../../payments/at-bank';
import { LoadedPayments } from '../../payments/loaded-payments';
import { refundedPaymentId } from '../../payments/refund-history';
import { STRIPE_CLEARING } from '../accounts';
import { disputeKey } from '../book-dispute';
import { findPayments, findRefund } from '../find-booked';
import type { StripeBalanceTransaction } from './balance-transaction.entity';

/** A payment, a refund, a refund's failure or a dispute's posting. */
export interface Recorded {
  id: string;
  on: Day;
  /** Money in is positive. */
  customers: CurrencyAmount;
  accountCode: string;
  /** What it put into that account, with any fee that someone has entered. */
  atBank: AtBank;
  isReversed?: boolean;
}

export type Records = Map<StripeBalanceTransaction, Recorded>;

export async function loadRecords(transaction: Transaction, items: StripeBalanceTransaction[]): Promise<Records> {
  const found = await Promise.all([
    loadPayments(transaction, items.filter(isCharge)),
    loadRefunds(transaction, items.filter(isOfRefund)),
    loadDisputes(transaction, items.filter(isOfDispute)),
  ]);
  return new Map(found.flat());
}

/** The name under which the event log's changes lead to its record, also before that exists. */
export function recordKeyOf(item: StripeBalanceTransaction, records: Records): string | null {
  if (isOfDispute(item)) return keyOf(item);
  return isOfRefund(item) ? item.sourceId : (records.get(item)?.id ?? null);
}

export function isCharge({ kind }: StripeBalanceTransaction): boolean {
  return kind === 'CHARGE';
}

export function isOfDispute({ kind }: StripeBalanceTransaction): boolean {
  return kind === 'DISPUTE_WITHDRAWAL' || kind === 'DISPUTE_REINSTATEMENT';
}

function isOfRefund({ kind }: StripeBalanceTransaction): boolean {
  return kind === 'REFUND' || kind === 'REFUND_FAILURE';
}

type Found = [StripeBalanceTransaction, Recorded][];

async function loadPayments(transaction: Transaction, charges: StripeBalanceTransaction[]): Promise<Found> {
  const payments = await findPayments(transaction, pluck(charges, 'groupId'));
  const loaded = new LoadedPayments(transaction);
  const ids = payments.map((payment) => payment?.id);
  await Promise.all([loaded.loadPayments(ids), loaded.bankSides.load(ids)]);
  return charges.flatMap((charge, index): Found => {
    const payment = payments[index];
    if (!payment) return [];
    const { id, receivedOn: on, accountCode } = payment;
    const [atBank, isReversed] = [loaded.bankSides.ofArrival(payment), loaded.standingOf(payment).reversedOn !== null];
    return [[charge, { id, on, customers: payment, accountCode, atBank, isReversed }]];
  });
}

async function loadRefunds(transaction: Transaction, items: StripeBalanceTransaction[]): Promise<Found> {
  const refunds = await Promise.all(
    items.map((item) => findRefund(transaction, { objectId: present(item.sourceId), paymentIntentId: item.groupId })),
  );
  const loaded = new LoadedPayments(transaction);
  const ids = refunds.flatMap((refund) => refund?.id ?? []);
  await loaded.refundHistories.load(ids);
  const paymentIds = ids.map((id) => refundedPaymentId(loaded.refundHistories.of(id)));
  await Promise.all([loaded.loadPayments(paymentIds), loaded.bankSides.load(paymentIds)]);

  return items.flatMap((item, index): Found => {
    const refund = refunds[index];
    if (!refund) return [];
    const history = loaded.refundHistories.of(refund.id);
    const { id: paymentId, accountCode } = loaded.payment(refundedPaymentId(history));
    const movements = history.filter((each) => each.kind === item.kind && each.paymentId === paymentId);
    if (!movements[0]) return [];
    const customers = { amount: item.kind === 'REFUND' ? -refund.amount : refund.amount, currency: refund.currency };
    const atBank = loaded.bankSides.of(movements);
    return [[item, { id: refund.id, on: movements[0].effectiveOn, customers, accountCode, atBank }]];
  });
}

async function loadDisputes(transaction: Transaction, items: StripeBalanceTransaction[]): Promise<Found> {
  const postings = await transaction.findEach(LedgerTransaction, 'idempotencyKey', items.map(keyOf));
  const entries = await transaction.findAll(
    LedgerEntry,
    'transactionSequence',
    pluck([...postings.values()], 'sequence'),
  );
  return items.flatMap((item): Found => {
    const posting = postings.get(keyOf(item));
    if (!posting) return [];
    const moved = present(
      entries.find((entry) => entry.transactionSequence === posting.sequence && entry.accountCode === STRIPE_CLEARING),
    );
    const { id, effectiveOn: on } = posting;
    return [[item, { id, on, customers: moved, accountCode: STRIPE_CLEARING, atBank: plain(moved) }]];
  });
}

function keyOf({ kind, sourceId, ordinal }: StripeBalanceTransaction): string {
  return disputeKey({ kind, objectId: present(sourceId), ordinal });
}
