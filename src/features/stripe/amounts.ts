import { CURRENCIES, type Currency, decimalsOf } from '../../platform/values/currency';
import type { StripeEvent } from './stripe-event.entity';

/** In minor units. */
export interface Amount {
  amount: bigint;
  currency: Currency;
}

/** Where Stripe departs from ISO 4217. */
const STRIPE_DECIMALS: Record<string, number> = { ISK: 2, MGA: 0 };

/** Stripe's docs give UGX both 0 and 2 decimals, and leave the other two off their three-decimal list. */
const UNCLEAR = ['UGX', 'IQD', 'LYD'];

export function amountOf({ stripeAmount, stripeCurrency, isAmountUnclear }: StripeEvent): Amount | undefined {
  return isAmountUnclear ? undefined : fromStripeUnits(stripeAmount, stripeCurrency);
}

/** Undefined where it would take a guess, which could be wrong a hundredfold. */
export function fromStripeUnits(stripeAmount: bigint, stripeCurrency: string): Amount | undefined {
  const currency = CURRENCIES.find((code) => code === stripeCurrency.toUpperCase());
  if (!currency || UNCLEAR.includes(currency)) return undefined;
  const scaled = stripeAmount * 10n ** BigInt(decimalsOf(currency));
  const stripeUnit = stripeUnitsInOne(currency);
  return scaled % stripeUnit === 0n ? { amount: scaled / stripeUnit, currency } : undefined;
}

/** Undefined where Stripe's unit is in doubt, or too coarse for this amount. */
export function toStripeUnits({ amount, currency }: Amount): bigint | undefined {
  const scaled = amount * stripeUnitsInOne(currency);
  const minorUnitsInOne = 10n ** BigInt(decimalsOf(currency));
  return !UNCLEAR.includes(currency) && scaled % minorUnitsInOne === 0n ? scaled / minorUnitsInOne : undefined;
}

function stripeUnitsInOne(currency: Currency): bigint {
  return 10n ** BigInt(STRIPE_DECIMALS[currency] ?? decimalsOf(currency));
}
