import type { Checks } from '../../platform/verify/checks';
import { mismatch, own, type Rule } from '../../platform/verify/rule';
import { neverNegative } from '../invoices/tie-out-rules';
import { CURRENCY_EXCHANGE } from '../ledger/chart';
import { BANK_FEES } from './accounts';

const PAID_OUT = 'due_change - credit_change + recovery_change';

/** Joins a payment's bank side in one transaction, as `side`. */
function bankSide(paymentId: string, sequence: string): string {
  return `LEFT JOIN bank_sides AS side
    ON side.tenant_id = $1 AND side.payment_id = ${paymentId} AND side.transaction_sequence = ${sequence}`;
}

const payments: Rule = {
  check: 'payments',
  sql: `
    SELECT id AS record, id AS position,
      ${mismatch({
        amount: ['payment.amount', 'arrived'],
        customer_id: ['payment.customer_id', 'moved.customer_id'],
        currency: ['payment.currency', 'moved.currency'],
        transaction_sequence: ['payment.transaction_sequence', 'arrived_in'],
        'the entry in its account': ['entry.amount', 'coalesce(side.amount, payment.amount)'],
        received_on: ['received_on', 'entry.effective_on'],
        'what its allocations gain or lose': ['coalesce(leaked, 0)', '0'],
        'what is to recover': ['to_recover', 'CASE WHEN is_taken_back THEN refunded ELSE 0 END'],
      })} AS fault
    FROM ${own('payments')} AS payment
    FULL JOIN (
      SELECT payment_id AS id, customer_id, currency,
        sum(credit_change - due_change) FILTER (WHERE kind = 'PAYMENT') AS arrived,
        min(transaction_sequence) FILTER (WHERE kind = 'PAYMENT') AS arrived_in,
        sum(credit_change - due_change) FILTER (WHERE kind IN ('ALLOCATION', 'UNALLOCATION')) AS leaked,
        sum(recovery_change) AS to_recover, bool_or(kind = 'REFUND_TO_RECOVER') AS is_taken_back,
        sum(${PAID_OUT}) FILTER (WHERE kind IN ('REFUND', 'REFUND_FAILURE', 'REFUND_MOVED')) AS refunded
      FROM movements WHERE tenant_id = $1 AND payment_id IS NOT NULL GROUP BY payment_id, customer_id, currency
    ) AS moved USING (id)
    ${bankSide('payment.id', 'payment.transaction_sequence')}
    LEFT JOIN ledger_entries AS entry ON entry.tenant_id = $1
      AND entry.transaction_sequence = payment.transaction_sequence
      AND entry.account_code = payment.account_code AND entry.currency = coalesce(side.currency, payment.currency)`,
};

// A refund is paid out once, by its own transaction. Moving it to a replacement pays out nothing more.
const refunds: Rule = {
  check: 'refunds',
  sql: `
    SELECT coalesce(refund.id, moved.id) AS record, coalesce(refund.id, moved.id) AS position,
      ${mismatch({
        amount: ['refund.amount', 'paid_out'],
        payment_id: ['refund.payment_id', 'moved.payment_id'],
        customer_id: ['refund.customer_id', 'payment.customer_id'],
        currency: ['refund.currency', 'payment.currency'],
        'the entry in the account of its payment': ['entry.amount', 'coalesce(side.amount, -refund.amount)'],
        refunded_on: ['refunded_on', 'entry.effective_on'],
        'what came back when it failed': ['coalesce(came_back, refund.amount)', 'refund.amount'],
      })} AS fault
    FROM ${own('refunds')} AS refund
    FULL JOIN (
      SELECT document_id AS id, (array_agg(payment_id ORDER BY transaction_sequence))[1] AS payment_id,
        sum(${PAID_OUT}) FILTER (WHERE kind <> 'REFUND_FAILURE') AS paid_out,
        min(transaction_sequence) AS paid_out_in,
        -sum(${PAID_OUT}) FILTER (WHERE kind = 'REFUND_FAILURE') AS came_back
      FROM movements WHERE tenant_id = $1 AND kind IN ('REFUND', 'REFUND_FAILURE', 'REFUND_MOVED') GROUP BY document_id
    ) AS moved ON moved.id = refund.id
    LEFT JOIN payments AS payment ON payment.tenant_id = $1 AND payment.id = refund.payment_id
    ${bankSide('payment.id', 'paid_out_in')}
    LEFT JOIN ledger_entries AS entry ON entry.tenant_id = $1 AND entry.transaction_sequence = paid_out_in
      AND entry.account_code = payment.account_code AND entry.currency = coalesce(side.currency, payment.currency)`,
};

/** Whatever a transaction does to payments, the accounts that received them show the same. */
const receivingAccounts: Rule = {
  check: 'money moved',
  sql: `
    SELECT format('%s in transaction %s', account_code, transaction_sequence) AS record,
      transaction_sequence AS position,
      ${mismatch({ 'the entry': ['coalesce(entry.amount, 0)', 'moved.amount'] })} AS fault
    FROM (
      SELECT movement.transaction_sequence, account_code, coalesce(side.currency, payment.currency) AS currency,
        sum(coalesce(side.amount, movement.amount)) AS amount
      FROM (
        SELECT payment_id, transaction_sequence, -sum(${PAID_OUT}) AS amount FROM movements
        WHERE tenant_id = $1 AND payment_id IS NOT NULL AND kind <> 'PAYMENT' GROUP BY payment_id, transaction_sequence
      ) AS movement
      JOIN payments AS payment ON payment.tenant_id = $1 AND payment.id = movement.payment_id
      ${bankSide('payment.id', 'movement.transaction_sequence')}
      GROUP BY 1, 2, 3
    ) AS moved LEFT JOIN ${own('ledger_entries')} AS entry USING (transaction_sequence, account_code, currency)`,
};

/** Between the customer's amount and the account's lie only the fee and the conversion, each in its own account. */
const bankSides: Rule = {
  check: 'fees and conversions',
  sql: `
    WITH side AS (
      SELECT side.*, moved.currency AS customers_currency, moved.amount AS customers_amount
      FROM ${own('bank_sides')} AS side LEFT JOIN (
        SELECT payment_id, transaction_sequence, currency, -sum(${PAID_OUT}) AS amount FROM movements
        WHERE tenant_id = $1 AND payment_id IN (SELECT payment_id FROM bank_sides WHERE tenant_id = $1) GROUP BY 1, 2, 3
      ) AS moved USING (payment_id, transaction_sequence)
    ), expected AS (
      SELECT transaction_sequence, part.role, part.currency, sum(part.amount) AS amount
      FROM side, LATERAL (VALUES
        ('${BANK_FEES.role}', currency, fee),
        ('${CURRENCY_EXCHANGE.role}', currency, -amount - fee),
        ('${CURRENCY_EXCHANGE.role}', customers_currency, customers_amount)
      ) AS part (role, currency, amount) GROUP BY 1, 2, 3
    )
    SELECT format('transaction %s', expected.transaction_sequence) AS record, expected.transaction_sequence AS position,
      ${mismatch({ 'the entry for its fee or conversion': ['coalesce(entry.amount, 0)', 'expected.amount'] })} AS fault
    FROM expected LEFT JOIN ${own('accounts')} AS account USING (role)
    LEFT JOIN ledger_entries AS entry ON entry.tenant_id = $1 AND entry.account_code = account.code
      AND entry.transaction_sequence = expected.transaction_sequence AND entry.currency = expected.currency`,
};

const standings: Rule = {
  check: 'payment standings',
  sql: `
    SELECT payment_id AS record, payment_id AS position,
      ${mismatch({
        movement_count: ['movement_count', 'counted'],
        customer_id: ['standing.customer_id', 'moved.customer_id'],
        currency: ['standing.currency', 'moved.currency'],
        amount_unapplied: ['amount_unapplied', 'unapplied'],
        amount_refunded: ['amount_refunded', 'coalesce(refunded, 0)'],
        amount_reversed: ['amount_reversed', 'coalesce(taken_back, 0) - to_recover'],
        amount_to_recover: ['amount_to_recover', 'to_recover'],
        reversed_on: ['reversed_on', 'last_reversal'],
        last_unapplied_on: ['last_unapplied_on', 'last_credit'],
        has_freed_credit: ['has_freed_credit', 'was_freed'],
      })} AS fault
    FROM ${own('payment_standings')} AS standing
    FULL JOIN (
      SELECT payment_id, customer_id, currency, count(*) AS counted, sum(credit_change) AS unapplied,
        sum(${PAID_OUT}) FILTER (WHERE kind IN ('REFUND', 'REFUND_FAILURE', 'REFUND_MOVED')) AS refunded,
        sum(${PAID_OUT}) FILTER (WHERE kind IN ('REVERSAL', 'REFUND_TO_RECOVER')) AS taken_back,
        sum(recovery_change) AS to_recover,
        max(effective_on) FILTER (WHERE kind = 'REVERSAL') AS last_reversal,
        max(effective_on) FILTER (WHERE credit_change > 0) AS last_credit,
        bool_or(credit_change > 0 AND document_id IS NOT NULL) AS was_freed
      FROM movements WHERE tenant_id = $1 AND payment_id IS NOT NULL AND (kind <> 'PAYMENT' OR invoice_id IS NULL)
      GROUP BY payment_id, customer_id, currency
    ) AS moved USING (payment_id)`,
};

export const verify: Checks = {
  money: [payments, refunds, receivingAccounts, bankSides, standings],
  totals: [neverNegative('unapplied amount', 'payment_id', 'credit_change')],
};
