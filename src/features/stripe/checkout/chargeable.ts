import { decimalsOf } from '../../../platform/values/currency';
import { type Amount, toStripeUnits } from '../amounts';
import type { StripeCheckout } from './checkout.entity';

/** In Stripe's units. Many currencies' minimums are higher, and they depend on the account, so Stripe has the last word. */
const MINIMUM = 50n;
const MINIMUM_IN_POUNDS = 30n;

/** The amount as Stripe's API takes it. Undefined if Stripe cannot charge exactly that. */
export function toCharge(amount: Amount): number | undefined {
  const units = toStripeUnits(amount);
  if (units === undefined || units < (amount.currency === 'GBP' ? MINIMUM_IN_POUNDS : MINIMUM)) return undefined;
  // Stripe requires the last of three decimals to be 0.
  if (decimalsOf(amount.currency) === 3 && units % 10n !== 0n) return undefined;
  return units <= Number.MAX_SAFE_INTEGER ? Number(units) : undefined;
}

/** `latest` is the invoice's latest checkout. */
export function isChargeable(due: Amount, latest: StripeCheckout | undefined): boolean {
  return toCharge(due) !== undefined && !(latest?.isAmountRefused && latest.amount === due.amount);
}
