import { HOUR_MS, MINUTE_MS } from '../../../platform/values/dates';
import type { CheckoutStatus, StripeCheckout } from './checkout.entity';

/** How long a customer's money counts as on its way, if Stripe can no longer be asked about it. */
export const MAX_DAYS_ON_ITS_WAY = 30;

/** Stripe's events usually tell sooner. This is for a crash, and for an endpoint that does not get them all. */
export function nextCheck(status: CheckoutStatus, now: Date): Date {
  return new Date(now.getTime() + (status === 'OPENING' ? MINUTE_MS : HOUR_MS));
}

/** Stripe would refuse the next one too, and a visitor's page asks several times for each click. */
export function wasJustRefused({ status, isAmountRefused, createdAt }: StripeCheckout, now: Date): boolean {
  return status === 'REFUSED' && !isAmountRefused && now.getTime() - createdAt.getTime() < MINUTE_MS;
}

export function isOnItsWay({ status, createdAt }: StripeCheckout, now: Date): boolean {
  return status === 'CONFIRMING' && now.getTime() - createdAt.getTime() < MAX_DAYS_ON_ITS_WAY * 24 * HOUR_MS;
}

/** The older a checkout is, the less likely it is that anybody waits for it. */
export function nextRetry({ createdAt }: StripeCheckout, now: Date): Date {
  const ageMs = now.getTime() - createdAt.getTime();
  return new Date(now.getTime() + Math.min(Math.max(ageMs / 10, MINUTE_MS), HOUR_MS));
}
