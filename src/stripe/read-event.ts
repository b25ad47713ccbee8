import { isObject } from 'class-validator';
import type Stripe from 'stripe';
import { BadInputError } from '../values/errors';
import type { StripeEvent, StripeEventKind } from './stripe-event.entity';

export type Facts = Pick<
  StripeEvent,
  | 'stripeEventId'
  | 'type'
  | 'kind'
  | 'objectId'
  | 'paymentIntentId'
  | 'invoiceReference'
  | 'stripeAmount'
  | 'stripeCurrency'
  | 'occurredAt'
>;

/** The values are checked before use: their shape depends on the endpoint's API version, not on our SDK's. */
interface Claim {
  kind: StripeEventKind;
  object: Reference;
  payment: Reference;
  amount: number | null;
  currency: string | null;
  invoice?: string | null;
  /** Seconds since 1970, if the money moved before the event was made. */
  movedAt?: number;
}

type Reference = string | { id: string } | null | undefined;

/** Stripe's own limit on a metadata value. */
const MAX_REFERENCE_LENGTH = 500;

/** What an event means for the books. Undefined if it moves no money. */
export function readEvent(event: Stripe.Event, now: Date): Facts | undefined {
  if (!isObject(event.data) || !isObject(event.data.object)) throw malformed('data.object');
  const claim = claimOf(event);
  if (!claim || claim.amount === 0) return undefined;

  const { kind, amount, currency, invoice, movedAt } = claim;
  if (amount === null || !Number.isSafeInteger(amount) || amount < 0) throw malformed('amount');
  const seconds = [event.created, movedAt].filter((time): time is number => typeof time === 'number' && time > 0);
  return {
    stripeEventId: identifier(event.id, 'id'),
    type: event.type,
    kind,
    objectId: identifier(claim.object, 'object id'),
    paymentIntentId: identifier(claim.payment, 'payment_intent'),
    invoiceReference: typeof invoice === 'string' ? storable(invoice) || null : null,
    stripeAmount: BigInt(amount),
    stripeCurrency: identifier(currency, 'currency'),
    // Stripe's clock may be ahead of ours, and nothing posts in the future.
    occurredAt: new Date(Math.min(now.getTime(), ...seconds.map((time) => time * 1000))),
  };
}

function claimOf(event: Stripe.Event): Claim | undefined {
  switch (event.type) {
    case 'payment_intent.succeeded':
      return intentClaim(event.data.object);
    case 'checkout.session.completed':
    case 'checkout.session.async_payment_succeeded':
      return sessionClaim(event.data.object);
    case 'refund.created':
    case 'refund.updated':
    case 'refund.failed':
    case 'charge.refund.updated':
      return refundClaim(event.data.object);
    case 'charge.dispute.funds_withdrawn':
      return disputeClaim('DISPUTE_WITHDRAWAL', event.data.object);
    case 'charge.dispute.funds_reinstated':
      return disputeClaim('DISPUTE_REINSTATEMENT', event.data.object);
    default:
      return undefined;
  }
}

function intentClaim({ id, amount_received: amount, currency, metadata }: Partial<Stripe.PaymentIntent>): Claim {
  return {
    kind: 'PAYMENT',
    object: id,
    payment: id,
    amount: amount ?? null,
    currency: currency ?? null,
    invoice: metadata?.invoice_id,
  };
}

function sessionClaim(session: Stripe.Checkout.Session): Claim | undefined {
  const { payment_intent: intent, amount_total: amount, currency, metadata, client_reference_id: reference } = session;
  // A subscription's session has no PaymentIntent. Its money comes with `payment_intent.succeeded`.
  if (session.payment_status !== 'paid' || !intent) return undefined;
  // Firms also keep cart and user ids there, and a bare counter could equal another customer's invoice's by chance.
  const invoice = metadata?.invoice_id || (/^\s*\d+\s*$/.test(String(reference)) ? null : reference);
  return { kind: 'PAYMENT', object: intent, payment: intent, amount, currency, invoice };
}

function refundClaim(refund: Stripe.Refund): Claim | undefined {
  const { id, status, amount, currency } = refund;
  const claim = { object: id, payment: refund.payment_intent ?? refund.charge, amount, currency };
  // Later updates repeat the status, so the refund's own time gives each of its events the same date.
  if (status === 'succeeded') return { ...claim, kind: 'REFUND', movedAt: refund.created };
  return status === 'failed' || status === 'canceled' ? { ...claim, kind: 'REFUND_FAILURE' } : undefined;
}

function disputeClaim(kind: StripeEventKind, dispute: Stripe.Dispute): Claim {
  const { id, currency, balance_transactions: transactions } = dispute;
  // A dispute that is won in part returns less than its amount. Only its balance transaction tells.
  const sign = kind === 'DISPUTE_WITHDRAWAL' ? -1 : 1;
  const moved = (Array.isArray(transactions) ? transactions : []).find(
    (transaction) => transaction.currency === currency && Math.sign(transaction.amount) === sign,
  );
  const amount = moved ? Math.abs(moved.amount) : dispute.amount;
  return { kind, object: id, payment: dispute.payment_intent ?? dispute.charge, amount, currency };
}

function identifier(reference: Reference, name: string): string {
  const id = typeof reference === 'object' ? reference?.id : reference;
  if (typeof id !== 'string' || !/^[!-~]{1,255}$/.test(id)) throw malformed(name);
  return id;
}

/** Money must not be turned away for a stray character in its metadata. */
function storable(text: string): string {
  return text.trim().slice(0, MAX_REFERENCE_LENGTH).toWellFormed().replaceAll('\0', '\uFFFD');
}

function malformed(name: string): BadInputError {
  return new BadInputError(`This is not a Stripe event as we know it: its ${name} is missing or malformed.`);
}
