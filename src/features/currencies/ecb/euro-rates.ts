// The ECB gives how much of each currency one euro buys.
import { setImmediate } from 'node:timers/promises';
import { chunksOf, indexBy } from '../../../platform/values/collections';
import type { Currency } from '../../../platform/values/currency';
import {
  type Decimal,
  decimalPlaces,
  divideRounded,
  formatScaled,
  ONE,
  parseDecimal,
  scale,
} from '../../../platform/values/decimal';
import { BadInputError } from '../../../platform/values/errors';
import type { DatedRate } from '../exchange-rate.entity';
import { isUsableRate, RATE_RANGE } from '../rates';

export const EURO = 'EUR' as Currency;
const CROSS_RATE_DIGITS = 10;
/** Other requests are served between slices. */
const SLICE_LENGTH = 5_000;
/** How the ECB, or a spreadsheet after it, says that a currency was not quoted that day. */
export const NO_RATE = /^(#?N\/?A|-)$/i;

export type AddRate = (rate: DatedRate) => void;

/** The same rates for one unit of another currency. A day on which that was not quoted gives none. */
export async function crossRates(euroRates: readonly DatedRate[], base: Currency): Promise<readonly DatedRate[]> {
  if (base === EURO) return euroRates;
  const bases = indexBy(
    euroRates.filter(({ currency }) => currency === base),
    ({ on }) => on,
  );
  if (bases.size === 0) {
    throw new BadInputError(
      `The file has no rate for ${base}, the tenant's currency, so its rates cannot be crossed through the euro.`,
    );
  }
  const cross = ({ currency, on, rate }: DatedRate): DatedRate | [] => {
    const divisor = bases.get(on)?.rate;
    if (!divisor) return [];
    const crossed = divide(currency === base ? ONE : rate, divisor);
    return usable({ currency: currency === base ? EURO : currency, on, rate: crossed });
  };
  const rates: DatedRate[] = [];
  for (const slice of chunksOf(euroRates, SLICE_LENGTH)) {
    rates.push(...slice.flatMap(cross));
    await setImmediate();
  }
  return rates;
}

export function usable(given: DatedRate): DatedRate {
  const { currency, on, rate } = given;
  if (!isUsableRate(rate)) throw new BadInputError(`${currency} on ${on} is ${rate}, but must ${RATE_RANGE}.`);
  return given;
}

/** Rounded half away from zero to `CROSS_RATE_DIGITS` significant digits. */
function divide(dividend: Decimal, divisor: Decimal): Decimal {
  const common = Math.max(decimalPlaces(dividend), decimalPlaces(divisor));
  const [top, bottom] = [scale(dividend, common), scale(divisor, common)];
  let places = Math.max(CROSS_RATE_DIGITS - 1 - String(top).length + String(bottom).length, 0);
  if (String((top * 10n ** BigInt(places)) / bottom).length < CROSS_RATE_DIGITS) places++;
  return parseDecimal(formatScaled(divideRounded(top * 10n ** BigInt(places), bottom), places));
}
