import { isObject } from 'class-validator';
import type Stripe from 'stripe';
import { BadInputError } from '../../platform/values/errors';
import { fundsMoved } from './dispute-funds';
import type { StripeEvent, StripeEventKind } from './stripe-event.entity';

type Progress =
  'status' | 'reason' | 'message' | 'lookAlikeId' | 'isSameMoney' | 'replacesPaymentId' | 'triedAt' | 'triedAtSequence';
export type Facts = Omit<StripeEvent, 'tenantId' | 'id' | 'receivedAt' | Progress>;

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
  /** What was held on the card, of which `amount` was captured. */
  held?: number;
  ordinal?: number;
  isAmountUnclear?: boolean;
  isOffBalance?: boolean;
}

type Reference = string | { id: string } | null | undefined;

/** Stripe's own limit on a metadata value. */
const MAX_REFERENCE_LENGTH = 500;

/** What an event means for the books. Undefined if it moves none of the firm's money. */
export function readEvent(event: Stripe.Event, now: Date): Facts | undefined {
  if (!isObject(event.data) || !isObject(event.data.object)) throw malformed('data.object');
  // Connect: it happened in another business's account, whose metadata may name an invoice of ours by chance.
  if (event.account) return undefined;
  const claim = claimOf(event);
  if (!claim || claim.amount === 0) return undefined;

  const { kind, amount, currency, invoice, movedAt, held = 0 } = claim;
  if (amount === null || !Number.isSafeInteger(amount) || amount < 0) throw malformed('amount');
  const seconds = [event.created, movedAt].filter((time): time is number => typeof time === 'number' && time > 0);
  return {
    stripeEventId: identifier(event.id, 'id'),
    type: event.type,
    kind,
    objectId: identifier(claim.object, 'object id'),
    ordinal: claim.ordinal ?? 1,
    paymentIntentId: identifier(claim.payment, 'payment_intent'),
    invoiceReference: optionalText(invoice),
    stripeAmount: BigInt(amount),
    stripeCurrency: identifier(currency, 'currency'),
    isAmountUnclear: claim.isAmountUnclear ?? false,
    uncapturedAmount: Number.isSafeInteger(held) && held > amount ? BigInt(held) - BigInt(amount) : 0n,
    isOffBalance: claim.isOffBalance ?? false,
    apiVersion: optionalText(event.api_version),
    requestId: optionalText(event.request?.id),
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

function intentClaim(intent: Partial<Stripe.PaymentIntent>): Claim {
  const { id, amount: held, amount_received: amount = null, currency = null, metadata } = intent;
  return { kind: 'PAYMENT', object: id, payment: id, amount, currency, invoice: metadata?.invoice_id, held };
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
  if (refund.reason === 'expired_uncaptured_charge') return undefined;
  const isOffBalance = refund.balance_transaction === null;
  const claim = { object: id, payment: refund.payment_intent ?? refund.charge, amount, currency, isOffBalance };
  // Later updates repeat the status, so the refund's own time gives each of its events the same date.
  if (status === 'succeeded') return { ...claim, kind: 'REFUND', movedAt: refund.created };
  return status === 'failed' || status === 'canceled' ? { ...claim, kind: 'REFUND_FAILURE' } : undefined;
}

function disputeClaim(kind: StripeEventKind, dispute: Stripe.Dispute): Claim {
  const funds = fundsMoved(dispute, kind === 'DISPUTE_WITHDRAWAL' ? 'out' : 'in');
  const { id, currency } = dispute;
  return { ...funds, kind, object: id, payment: dispute.payment_intent ?? dispute.charge, currency };
}

function identifier(reference: Reference, name: string): string {
  const id = typeof reference === 'object' ? reference?.id : reference;
  if (typeof id !== 'string' || !/^[!-~]{1,255}$/.test(id)) throw malformed(name);
  return id;
}

/** Money must not be turned away for a stray character in its metadata. */
export function optionalText(text: unknown): string | null {
  if (typeof text !== 'string') return null;
  return text.trim().slice(0, MAX_REFERENCE_LENGTH).toWellFormed().replaceAll('\0', '\uFFFD') || null;
}

function malformed(name: string): BadInputError {
  return new BadInputError(`This is not a Stripe event as we know it: its ${name} is missing or malformed.`);
}
