// A checkout's request must be the same each time that it is sent, or Stripe refuses its key.
import type Stripe from 'stripe';
import { present } from '../../../platform/values/collections';
import { toCharge } from './chargeable';
import type { StripeCheckout } from './checkout.entity';

/** In a session's metadata. It tells ours from those that the firm makes itself. */
export const MADE_BY = 'quittance';

/** The regions of our languages that Checkout has wording for. */
const REGIONAL_LOCALES = ['en-GB', 'es-419', 'fr-CA'];

/** Not random: books that were restored from before a session was made arrive at the same key, and so at that session. */
export function idempotencyKeyOf({ tenantId, invoiceId, ordinal }: StripeCheckout): string {
  return `${MADE_BY}-${tenantId}-${invoiceId}-${ordinal}`;
}

/**
 * It leaves the session Stripe's own lifetime, 24 hours, which is the least for which Stripe keeps a key. So by the time
 * that a repeat could make a second session, the first has expired.
 */
export function sessionRequestOf(checkout: StripeCheckout): Stripe.Checkout.SessionCreateParams {
  const { invoiceId, title, language, currency } = checkout;
  const metadata = { invoice_id: invoiceId, made_by: MADE_BY };
  const price = {
    currency: currency.toLowerCase(),
    unit_amount: present(toCharge(checkout)),
    product_data: { name: title },
  };
  return {
    mode: 'payment',
    line_items: [{ quantity: 1, price_data: price }],
    // An account's own settings could otherwise charge in another currency than the invoice's.
    adaptive_pricing: { enabled: false },
    // New accounts have it on. It makes Stripe the seller, who wants a tax code and adds tax to the invoice's amount.
    managed_payments: { enabled: false },
    locale: REGIONAL_LOCALES.includes(language) ? language : new Intl.Locale(language).language,
    success_url: checkout.successUrl,
    cancel_url: checkout.cancelUrl,
    metadata,
    payment_intent_data: { metadata, description: title },
  };
}
