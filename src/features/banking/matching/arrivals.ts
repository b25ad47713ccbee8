// Payments, each with the posting of its arrival. That posting has what reached the account, after any fee or conversion.
import {
  equalsInOrder,
  forEachWanted,
  isAmong,
  ofTenantUnindexed,
  plannedApart,
  queryWithGenericPlan,
  unindexedNumber,
} from '../../../platform/database/planner';
import type { Transaction } from '../../../platform/database/transaction';
import type { Currency } from '../../../platform/values/currency';
import type { Day } from '../../../platform/values/dates';
import { BROUGHT_FORWARD_CODE } from '../../payments/accounts';
import type { Payment } from '../../payments/payment.entity';
import { isBookedByLine } from './bookings';
import type { Link } from './matches';

/** For each customer. */
export const MAX_UNMATCHED = 1_000;
const MAX_RECENT = 20;

export interface Arrival extends Omit<Payment, 'tenantId' | 'externalId' | 'replacesPaymentId' | 'revision'> {
  line: number;
  postedAmount: bigint;
  postedCurrency: Currency;
  isMatched: boolean;
  /** It is credit from another system, whose money came before these books began. */
  isBroughtForward: boolean;
  /** It was reversed to be entered again, or because its match was undone. */
  isVoid: boolean;
  reversedOn: Day | null;
  amountUnapplied: bigint;
  amountRefunded: bigint;
}

const MATCHED = `(SELECT true FROM matched_postings
  WHERE tenant_id = $1 AND transaction_sequence = payment.transaction_sequence LIMIT 1)`;

function withArrivals(payments: string, ofTenant: string): string {
  return `
    SELECT id, payment.customer_id AS "customerId", payment.currency, payment.amount, received_on AS "receivedOn",
      account_code AS "accountCode", transaction_sequence AS "transactionSequence",
      entry.line, entry.amount AS "postedAmount", entry.currency AS "postedCurrency",
      ${MATCHED} IS NOT NULL AS "isMatched", reversed_on AS "reversedOn",
      payment.account_code IS NOT DISTINCT FROM ${BROUGHT_FORWARD_CODE} AS "isBroughtForward",
      reversed_on IS NOT NULL AND coalesce(
        (SELECT true FROM payments WHERE ${ofTenant} AND replaces_payment_id = payment.id),
        ${isBookedByLine('external_id')}, false
      ) AS "isVoid",
      coalesce(amount_unapplied, 0) AS "amountUnapplied", coalesce(amount_refunded, 0) AS "amountRefunded"
    FROM ${payments} AS payment
    JOIN LATERAL (
      SELECT line, amount, currency FROM ledger_entries
      WHERE tenant_id = $1 AND transaction_sequence = payment.transaction_sequence
        AND account_code || '' = payment.account_code AND amount > 0 LIMIT 1
    ) AS entry ON true
    LEFT JOIN LATERAL ${plannedApart('SELECT * FROM payment_standings WHERE tenant_id = $1 AND payment_id = payment.id')}
      AS standing ON true`;
}

export function findArrivals(transaction: Transaction, paymentIds: string[]): Promise<Arrival[]> {
  return find(transaction, 'text', 'tenant_id = $1 AND id = wanted', paymentIds);
}

/**
 * These customers' payments that no line accounts for, into whatever account: those of any of these amounts, and some
 * that have paid no invoice yet, which may have brought such an amount after a fee or a conversion.
 */
export function findUnmatchedArrivals(
  transaction: Transaction,
  customerIds: string[],
  amounts: bigint[],
): Promise<Arrival[]> {
  const ofCustomer = `${ofTenantUnindexed(transaction)} AND customer_id = wanted`;
  const withCredit = `SELECT payment_id FROM payment_standings WHERE ${ofCustomer} AND amount_unapplied > 0 LIMIT ${MAX_RECENT}`;
  const condition = `${ofCustomer} AND (${unindexedNumber('amount')} = ANY ($3::bigint[]) OR ${isAmong('id', withCredit)})
    AND ${MATCHED} IS NULL LIMIT ${MAX_UNMATCHED}`;
  return find(transaction, 'text', condition, customerIds, [...new Set(amounts)]);
}

export function findRecentArrivals(transaction: Transaction, customerIds: string[]): Promise<Arrival[]> {
  const condition = `${ofTenantUnindexed(transaction)} AND ${equalsInOrder('customer_id', 'wanted')}
    ORDER BY customer_id DESC, id DESC LIMIT ${MAX_RECENT}`;
  return find(transaction, 'text', condition, customerIds);
}

export function findRecentArrivalsOf(
  transaction: Transaction,
  amounts: bigint[],
  currency: Currency,
): Promise<Arrival[]> {
  const condition = `tenant_id = $1 AND currency = $3 AND amount BETWEEN wanted AND wanted
    ORDER BY amount DESC, id DESC LIMIT ${MAX_RECENT}`;
  return find(transaction, 'bigint', condition, amounts, currency);
}

/** The condition picks the payments for each value that is `wanted`. */
async function find(
  transaction: Transaction,
  type: 'text' | 'bigint',
  condition: string,
  wanted: unknown[],
  ...values: unknown[]
): Promise<Arrival[]> {
  if (wanted.length === 0) return [];
  const payments = forEachWanted(`$2::${type}[]`, `SELECT * FROM payments AS payment WHERE ${condition}`);
  const sql = withArrivals(payments, ofTenantUnindexed(transaction));
  return queryWithGenericPlan(transaction, sql, [transaction.tenantId, [...new Set(wanted)], ...values]);
}

/**
 * Whether a line of this day could be the payment's money. One that was reversed on a later day could: it may have
 * come and bounced. One that left on the day that it came, or is void, never was.
 */
export function couldBeOn(day: Day, { receivedOn, reversedOn, isMatched, isBroughtForward, isVoid }: Arrival): boolean {
  if (isMatched || isBroughtForward) return false;
  return reversedOn === null || (!isVoid && reversedOn > receivedOn && reversedOn >= day);
}

export function postingOf({ transactionSequence, line, postedAmount, receivedOn }: Arrival): Link['entry'] {
  return { transactionSequence, line, amount: postedAmount, effectiveOn: receivedOn };
}
