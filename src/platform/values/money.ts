import { type Currency, decimalsOf } from './currency';
import { abs, type Decimal, decimalPlaces, formatScaled, parseDecimal, scale, sum } from './decimal';
import { type InputPath, Refusal } from './refusal';

/** Money as a caller writes it. */
export interface MoneyInput {
  amount: Decimal;
  currency: Currency;
}

/** Money as a caller reads it. */
export interface Money {
  amount: string;
  currency: Currency;
  minorUnits: string;
}

/** Money as the server holds it, in minor units. */
export interface CurrencyAmount {
  amount: bigint;
  currency: Currency;
}

/** One amount stays below this many minor units. Sums may be larger. */
const AMOUNT_LIMIT = 10n ** 18n;

export function money(minorUnits: bigint, currency: Currency): Money {
  return { amount: formatAmount(minorUnits, currency), currency, minorUnits: String(minorUnits) };
}

export function toMoneyInput({ amount, currency }: CurrencyAmount): MoneyInput {
  return { amount: parseDecimal(formatAmount(amount, currency)), currency };
}

export function formatAmount(minorUnits: bigint, currency: Currency): string {
  return formatScaled(minorUnits, decimalsOf(currency));
}

/** A unit price has at least the currency's decimals, and may have more. */
export function formatPrice(price: Decimal, currency: Currency): string {
  const places = Math.max(decimalPlaces(price), decimalsOf(currency));
  return formatScaled(scale(price, places), places);
}

/** Zero if none of them is in this currency. */
export function amountIn(currency: Currency, amounts: readonly CurrencyAmount[]): bigint {
  return sum(amounts, (each) => (each.currency === currency ? each.amount : 0n));
}

/** For messages: "1796.55 USD". */
export function describeMoney(minorUnits: bigint, currency: Currency): string {
  return `${formatAmount(minorUnits, currency)} ${currency}`;
}

/** Refuses digits that the currency does not have, rather than rounding them away. */
export function toMinorUnits({ amount, currency }: MoneyInput, path: InputPath): bigint {
  const decimals = decimalsOf(currency);
  if (decimalPlaces(amount) > decimals) {
    throw new Refusal('INVALID_INPUT', path, `${currency} has ${decimals} decimals, but ${amount} has more.`);
  }
  return withinLimit(scale(amount, decimals), currency, path);
}

export function withinLimit(minorUnits: bigint, currency: Currency, path: InputPath): bigint {
  if (abs(minorUnits) >= AMOUNT_LIMIT) {
    throw new Refusal('INVALID_INPUT', path, `An amount must be below ${describeMoney(AMOUNT_LIMIT, currency)}.`);
  }
  return minorUnits;
}

/** The input in minor units, provided that it is in the currency of the record that it applies to. */
export function toMinorUnitsIn(currency: Currency, input: MoneyInput, path: InputPath): bigint {
  if (input.currency !== currency) {
    throw new Refusal(
      'CURRENCY_MISMATCH',
      [...path, 'currency'],
      `The amount must be in ${currency}, not ${input.currency}.`,
    );
  }
  return toMinorUnits(input, [...path, 'amount']);
}
