import type { StripeEvent } from './stripe-event.entity';

/** The first version of Stripe's API that releases a hold without making a Refund. */
const WITHOUT_RELEASE_REFUNDS = '2025-03-31';

/** The release is made by the capture itself, so this only allows for Stripe's own delays. */
const MAX_RELEASE_DELAY_MS = 60_000;

/**
 * Whether this Refund is only the part of a hold that was not captured, and so was never the firm's money.
 * No field says so. It is the one for exactly that amount which was made with the capture.
 */
export function isUncapturedPart(event: StripeEvent, related: StripeEvent[]): boolean {
  // Until the books are known to hold only what was captured, they may need the refund.
  const capture = related.find(({ uncapturedAmount, status }) => uncapturedAmount && status === 'BOOKED');
  return event.kind === 'REFUND' && capture !== undefined && releaseOf(capture, related)?.objectId === event.objectId;
}

/** The Refund that tells of what this payment left uncaptured, if it left anything and one has come. */
export function releaseOf(capture: StripeEvent, related: StripeEvent[]): StripeEvent | undefined {
  const candidates = related.filter(
    (other) =>
      other.kind === 'REFUND' &&
      other.stripeAmount === capture.uncapturedAmount &&
      wasMadeWith(capture, other) &&
      !hasFailed(other, related),
  );
  // A real refund can look the same. Whichever was taken for the release keeps that part, so that the other is booked.
  return candidates.find(({ status }) => status === 'RELEASED') ?? candidates[0];
}

export function hasFailed(refund: StripeEvent, related: StripeEvent[]): boolean {
  return related.some(({ kind, objectId }) => kind === 'REFUND_FAILURE' && objectId === refund.objectId);
}

function wasMadeWith(capture: StripeEvent, refund: StripeEvent): boolean {
  // An event has its endpoint's version, and the client that captured may be on an older one.
  if ((refund.apiVersion ?? '') >= WITHOUT_RELEASE_REFUNDS) {
    return refund.requestId !== null && refund.requestId === capture.requestId;
  }
  return refund.occurredAt.getTime() <= capture.occurredAt.getTime() + MAX_RELEASE_DELAY_MS;
}
