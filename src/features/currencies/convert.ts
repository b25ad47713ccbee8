import { type Currency, decimalsOf } from '../../platform/values/currency';
import { type Decimal, decimalPlaces, divideRounded, scale } from '../../platform/values/decimal';

/** Minor units of `from` as minor units of `into`, one unit of which buys `rate`. Rounded once, half away from zero. */
export function convert(amount: bigint, from: Currency, into: Currency, rate: Decimal): bigint {
  const places = decimalPlaces(rate);
  return divideRounded(
    amount * 10n ** BigInt(decimalsOf(into) + places),
    scale(rate, places) * 10n ** BigInt(decimalsOf(from)),
  );
}

/** Converts the parts of a whole one after another, so that those so far always add up to their sum, rounded once. */
export function inParts(convertWhole: (amount: bigint) => bigint): (part: bigint) => bigint {
  let soFar = 0n;
  return (part) => {
    const before = convertWhole(soFar);
    soFar += part;
    return convertWhole(soFar) - before;
  };
}
