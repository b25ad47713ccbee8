import type { Checks } from '../../../platform/verify/checks';
import { mismatch, own, type Rule } from '../../../platform/verify/rule';

const checkouts: Rule = {
  check: 'stripe checkouts',
  sql: `
    SELECT checkout.id AS record, checkout.id AS position,
      coalesce(
        ${mismatch({
          currency: ['checkout.currency', 'invoice.currency'],
          ordinal: ['ordinal', 'row_number() OVER (PARTITION BY invoice_id ORDER BY checkout.id)'],
        })},
        CASE
          WHEN checkout.amount > invoice.total THEN 'it asks for more than its invoice''s total'
          WHEN checkout.status IN ('OPENING', 'OPEN', 'CONFIRMING') AND ordinal < max(ordinal) OVER (PARTITION BY invoice_id)
            THEN 'it is still under way, though its invoice has a later one'
          WHEN checkout.status = 'PAID' AND payment.id IS NULL AND told.payment_intent_id IS NULL
            THEN 'it is paid, but neither a payment nor an event from Stripe has its PaymentIntent'
        END
      ) AS fault
    FROM ${own('stripe_checkouts')} AS checkout
    LEFT JOIN ${own('invoices')} AS invoice ON invoice.id = invoice_id
    LEFT JOIN ${own('payments')} AS payment ON payment.external_id = checkout.payment_intent_id
    LEFT JOIN (SELECT DISTINCT payment_intent_id FROM stripe_events WHERE tenant_id = $1 AND kind = 'PAYMENT') AS told
      ON told.payment_intent_id = checkout.payment_intent_id`,
};

export const verify: Checks = { money: [checkouts] };
