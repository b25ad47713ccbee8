import type Stripe from 'stripe';
import type { Routes } from './protocol';
import { newId, type StripeAccount } from './stripe-account';

export const paymentIntents: Routes = {
  'GET /v1/payment_intents/{intent}': (account, { id }) => account.find('payment_intent', id),
};

/** One whose money is on its way. */
export function startPayment(account: StripeAccount, amount: number, currency: string, metadata: Stripe.Metadata = {}) {
  return account.store({
    id: newId('pi'),
    object: 'payment_intent',
    amount,
    amount_received: 0,
    capture_method: 'automatic_async',
    confirmation_method: 'automatic',
    created: account.now,
    currency,
    latest_charge: newId('ch'),
    livemode: false,
    metadata,
    payment_method_types: ['card', 'sepa_debit'],
    status: 'processing',
  } as Stripe.PaymentIntent);
}

export async function succeed(account: StripeAccount, intent: Stripe.PaymentIntent) {
  Object.assign(intent, { status: 'succeeded', amount_received: intent.amount });
  account.emit('charged', intent);
  await account.publish('payment_intent.succeeded', intent);
}

export async function fail(account: StripeAccount, intent: Stripe.PaymentIntent) {
  intent.status = 'requires_payment_method';
  await account.publish('payment_intent.payment_failed', intent);
}

/** The payments that took money from a customer. */
export function chargesOf(account: StripeAccount) {
  return account.all<Stripe.PaymentIntent>('payment_intent').filter(({ status }) => status === 'succeeded');
}
