import { found } from '../../../platform/values/refusal';
import type { EventType } from '../../../platform/writer/event.entity';
import type { Operation } from '../../../platform/writer/operation';
import { nextCheck } from './check-times';
import { type CheckoutStatus, isUnderWay, StripeCheckout, UNDER_WAY } from './checkout.entity';

type LaterStatus = Exclude<CheckoutStatus, 'OPENING'>;

/** What Stripe has said of a checkout. */
export interface Progress extends Partial<
  Pick<StripeCheckout, 'sessionId' | 'paymentIntentId' | 'problem' | 'isAmountRefused'>
> {
  status: LaterStatus;
}

export const CHECKOUT_EVENTS: Record<LaterStatus, EventType> = {
  OPEN: 'stripe_checkout.opened',
  CONFIRMING: 'stripe_checkout.confirming',
  PAID: 'stripe_checkout.paid',
  FAILED: 'stripe_checkout.failed',
  EXPIRED: 'stripe_checkout.expired',
  REFUSED: 'stripe_checkout.refused',
  ABANDONED: 'stripe_checkout.abandoned',
};

/** Gives the checkout as it then stands. It books no money: only Stripe's signed events do. */
export const advanceCheckout: Operation<Progress & { checkoutId: string }, { checkout: StripeCheckout }> = {
  name: 'advanceCheckout',
  returns: { checkout: StripeCheckout },

  async decide(books, { checkoutId, ...progress }) {
    const checkout = found(await books.transaction.find(StripeCheckout, checkoutId), 'checkout', ['checkoutId']);
    if (!isNews(checkout, progress)) return { checkout };

    const checkAt = nextCheck(progress.status, books.now);
    books.update(checkout, { problem: null, ...progress, checkAt, retryAt: null });
    const { id, invoiceId, status, sessionId, paymentIntentId, currency, amount } = checkout;
    const snapshot = { id, invoiceId, status, sessionId, paymentIntentId, currency, amounts: { amount: `${amount}` } };
    books.emit(CHECKOUT_EVENTS[progress.status], snapshot);
    return { checkout };
  },
};

/** Answers can overtake each other, so a checkout only ever moves forward, and keeps its first session. */
export function isNews(checkout: StripeCheckout, { status, sessionId }: Progress): boolean {
  if (!isUnderWay(checkout) || (checkout.sessionId !== null && checkout.sessionId !== sessionId)) return false;
  return !UNDER_WAY.includes(status) || UNDER_WAY.indexOf(status) > UNDER_WAY.indexOf(checkout.status);
}
