import { decimalsOf, parseCurrency } from '../../../src/platform/values/currency';
import { type Decimal, formatScaled, min, scale } from '../../../src/platform/values/decimal';

export interface Money {
  /** Exact, with the currency's decimals. */
  amount: string;
  currency: string;
}

// Intl formats a string of digits exactly, without passing it through a float.
type Digits = `${number}`;

/** Keeps the decimals that the server sent, which follow ISO 4217 where Intl's own do not. */
export function formatMoney({ amount, currency }: Money, locale?: string): string {
  const places = placesOf(amount);
  const options = {
    style: 'currency',
    currency,
    minimumFractionDigits: places,
    maximumFractionDigits: places,
  } as const;
  return new Intl.NumberFormat(locale, options).format(amount as Digits);
}

export function formatDecimal(decimal: string, locale?: string): string {
  return new Intl.NumberFormat(locale, { maximumFractionDigits: placesOf(decimal) }).format(decimal as Digits);
}

export function formatPercent(percent: string): string {
  return `${formatDecimal(percent)}%`;
}

export function zero(currency: string): Money {
  return { amount: formatScaled(0n, decimalsOf(parseCurrency(currency))), currency };
}

export function isZero({ amount }: Money): boolean {
  return !/[1-9]/.test(amount);
}

export function isNegative({ amount }: Money): boolean {
  return amount.startsWith('-');
}

// Arithmetic here serves display and suggestions. What is booked is always worked out by the server.

export function add(first: Money, second: Money): Money {
  return combine(first, second, (a, b) => a + b);
}

export function subtract(first: Money, second: Money): Money {
  return combine(first, second, (a, b) => a - b);
}

export function least(first: Money, second: Money): Money {
  return combine(first, second, min);
}

function combine(first: Money, second: Money, operation: (a: bigint, b: bigint) => bigint): Money {
  const places = Math.max(placesOf(first.amount), placesOf(second.amount));
  const scaled = ({ amount }: Money): bigint => scale(amount as Decimal, places);
  return { amount: formatScaled(operation(scaled(first), scaled(second)), places), currency: first.currency };
}

function placesOf(decimal: string): number {
  return decimal.split('.')[1]?.length ?? 0;
}
