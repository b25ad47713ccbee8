import { type Currency, decimalsOf } from '../../platform/values/currency';
import { type Decimal, decimalPlaces, divideRounded, scale } from '../../platform/values/decimal';

export interface Fraction {
  numerator: bigint;
  denominator: bigint;
}

/** What one minor unit of `from` is in minor units of `into`, one unit of which buys `rate`. */
export function fractionOf(from: Currency, into: Currency, rate: Decimal): Fraction {
  const places = decimalPlaces(rate);
  return {
    numerator: 10n ** BigInt(decimalsOf(into) + places),
    denominator: scale(rate, places) * 10n ** BigInt(decimalsOf(from)),
  };
}

/** Rounded once, half away from zero. */
export function convertBy(amount: bigint, { numerator, denominator }: Fraction): bigint {
  return divideRounded(amount * numerator, denominator);
}

/** Minor units of `from` as minor units of `into`, one unit of which buys `rate`. */
export function convert(amount: bigint, from: Currency, into: Currency, rate: Decimal): bigint {
  return convertBy(amount, fractionOf(from, into, rate));
}

/** Converts the parts of a whole one after another, so that those so far always add up to their sum, rounded once. */
export function inParts(convertWhole: (amount: bigint) => bigint, earlierParts = 0n): (part: bigint) => bigint {
  let soFar = earlierParts;
  return (part) => {
    const before = convertWhole(soFar);
    soFar += part;
    return convertWhole(soFar) - before;
  };
}
