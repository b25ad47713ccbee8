import type { Holding } from '../../../platform/personal-data';
import { THEIR_INVOICES } from '../../invoices/personal-data';
import { MAX_DAYS_ON_ITS_WAY } from './check-times';

const ON_ITS_WAY = `
  SELECT id FROM stripe_checkouts AS item
  WHERE tenant_id = $1 AND status = 'CONFIRMING' AND created_at > now() - interval '${MAX_DAYS_ON_ITS_WAY} days'
    AND (SELECT customer_id FROM invoices WHERE tenant_id = $1 AND id = item.invoice_id) = $2 LIMIT 1`;

/** A checkout names only its invoice, so nothing is erased. One that is open ends with the link, and is expired. */
export const theirCheckouts: Holding = {
  name: "Stripe's checkouts",
  records: THEIR_INVOICES,

  async obstacle(transaction, customerId) {
    const [checkout] = await transaction.query<{ id: string }>(ON_ITS_WAY, [transaction.tenantId, customerId]);
    const message = 'The customer has paid through Stripe, which has yet to confirm the money. Try again once it has.';
    return checkout && { code: 'MONEY_OWED', message, conflictingId: checkout.id };
  },

  exported: {
    'stripe-checkouts': `
      SELECT id, invoice_id, amount, currency, language, status, session_id, payment_intent_id, created_at
      FROM stripe_checkouts WHERE tenant_id = $1 AND invoice_id = wanted`,
  },
};
