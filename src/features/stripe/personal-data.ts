import {
  asTheirOwn,
  ERASED_MESSAGE,
  type Holding,
  idsFrom,
  namingIn,
  rowsIn,
  textsInEvents,
} from '../../platform/personal-data';
import { THEIR_PAYMENTS } from '../payments/personal-data';
import { theirCheckouts } from './checkout/personal-data';
import { StripeEvent } from './stripe-event.entity';

const OF_PAYMENT = `
  SELECT id FROM stripe_events
  WHERE tenant_id = $1 AND payment_intent_id = (SELECT external_id FROM payments WHERE tenant_id = $1 AND id = wanted)
  UNION SELECT id FROM stripe_events WHERE tenant_id = $1 AND look_alike_id = wanted AND is_same_money`;

const UNBOOKED = `
  SELECT id FROM stripe_events AS item WHERE tenant_id = $1 AND status IN ('RECEIVED', 'WAITING') AND $2 = ANY (ARRAY(
    SELECT customer_id FROM payments WHERE tenant_id = $1 AND external_id = item.payment_intent_id
    ${['id', 'external_id', 'number']
      .map(
        (name) =>
          `UNION ALL SELECT customer_id FROM invoices WHERE tenant_id = $1 AND ${name} = item.invoice_reference`,
      )
      .join(' ')}
  )) LIMIT 1`;

/** The payer's details are never stored. Only the reference that came with the money, or a message, can name them. */
const close: NonNullable<Holding['close']> = async (books, ids, { isNamedIn }) => {
  for (const event of await books.transaction.findAll(StripeEvent, 'id', ids)) {
    if (isNamedIn(event.invoiceReference)) books.update(event, { invoiceReference: null });
    if (isNamedIn(event.message)) books.update(event, { message: ERASED_MESSAGE });
  }
};

const ofPayments: Holding = {
  name: "Stripe's events of payments",
  records: THEIR_PAYMENTS,
  pick: idsFrom(OF_PAYMENT),

  async obstacle(transaction, customerId) {
    const [event] = await transaction.query<{ id: string }>(UNBOOKED, [transaction.tenantId, customerId]);
    const message = "Stripe has told of this customer's money, which is not booked yet. Resolve that event first.";
    return event && { code: 'MONEY_OWED', message, conflictingId: event.id };
  },
  close: (books, ids, subject) => close(books, ids, asTheirOwn(subject)),
  events: 'true',
  exported: { 'stripe-events': rowsIn('stripe_events') },
};

const others: Holding = {
  name: "Stripe's other events",
  records: `SELECT id FROM stripe_events
    WHERE tenant_id = $1 AND status IN ('RECEIVED', 'WAITING', 'VOID', 'RELEASED', 'DISMISSED')`,
  pick: namingIn(`
    SELECT unnest(ARRAY[invoice_reference, message]) AS text FROM stripe_events WHERE tenant_id = $1 AND id = wanted
    UNION ALL ${textsInEvents('reason')}`),
  close,
  events: 'true',
  exported: { 'found-by-name/stripe-events': rowsIn('stripe_events') },
};

export const personalData = [ofPayments, others, theirCheckouts];
