import { mismatch, own, type Rule } from './rule';

const payments: Rule = {
  check: 'payments',
  sql: `
    SELECT id AS record, id AS position,
      ${mismatch({
        amount: ['payment.amount', 'arrived'],
        customer_id: ['payment.customer_id', 'moved.customer_id'],
        currency: ['payment.currency', 'moved.currency'],
        transaction_sequence: ['payment.transaction_sequence', 'arrived_in'],
        'the entry in its account': ['entry.amount', 'payment.amount'],
        received_on: ['received_on', 'entry.effective_on'],
        'what its allocations gain or lose': ['coalesce(leaked, 0)', '0'],
      })} AS fault
    FROM ${own('payments')} AS payment
    FULL JOIN (
      SELECT payment_id AS id, customer_id, currency,
        sum(credit_change - due_change) FILTER (WHERE kind = 'PAYMENT') AS arrived,
        min(transaction_sequence) FILTER (WHERE kind = 'PAYMENT') AS arrived_in,
        sum(credit_change - due_change) FILTER (WHERE kind IN ('ALLOCATION', 'UNALLOCATION')) AS leaked
      FROM movements WHERE tenant_id = $1 AND payment_id IS NOT NULL GROUP BY payment_id, customer_id, currency
    ) AS moved USING (id)
    LEFT JOIN ledger_entries AS entry ON entry.tenant_id = $1
      AND entry.transaction_sequence = payment.transaction_sequence
      AND entry.account_code = payment.account_code AND entry.currency = payment.currency`,
};

const refunds: Rule = {
  check: 'refunds',
  sql: `
    SELECT coalesce(refund.id, moved.id) AS record, coalesce(refund.id, moved.id) AS position,
      ${mismatch({
        amount: ['refund.amount', 'paid_out'],
        payment_id: ['refund.payment_id', 'moved.payment_id'],
        customer_id: ['refund.customer_id', 'payment.customer_id'],
        currency: ['refund.currency', 'payment.currency'],
        'the entry in the account of its payment': ['entry.amount', '-refund.amount'],
        refunded_on: ['refunded_on', 'entry.effective_on'],
        'what came back when it failed': ['coalesce(came_back, refund.amount)', 'refund.amount'],
      })} AS fault
    FROM ${own('refunds')} AS refund
    FULL JOIN (
      SELECT document_id AS id, payment_id,
        sum(due_change - credit_change) FILTER (WHERE kind = 'REFUND') AS paid_out,
        min(transaction_sequence) FILTER (WHERE kind = 'REFUND') AS paid_out_in,
        sum(credit_change - due_change) FILTER (WHERE kind = 'REFUND_FAILURE') AS came_back
      FROM movements WHERE tenant_id = $1 AND kind IN ('REFUND', 'REFUND_FAILURE') GROUP BY document_id, payment_id
    ) AS moved ON moved.id = refund.id
    LEFT JOIN payments AS payment ON payment.tenant_id = $1 AND payment.id = refund.payment_id
    LEFT JOIN ledger_entries AS entry ON entry.tenant_id = $1 AND entry.transaction_sequence = paid_out_in
      AND entry.account_code = payment.account_code AND entry.currency = payment.currency`,
};

export const PAYMENT_RULES = [payments, refunds];
