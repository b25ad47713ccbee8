import { setExchangeRates } from '../../features/currencies/set-exchange-rates';
import { parseCurrency } from '../../platform/values/currency';
import { addDays, type Day } from '../../platform/values/dates';
import { formatScaled, parseDecimal } from '../../platform/values/decimal';
import type { DemoWriter } from './demo-writer';

/** What one dollar buys at first, as digits and their decimal places. */
const FIRST_RATES = [
  { code: 'EUR', digits: 9_150n, places: 4 },
  { code: 'JPY', digits: 15_020n, places: 2 },
];

/** Made-up rates that wander by up to one per cent a week, from before the demo's first entry to its last day. */
export async function enterRates(writer: DemoWriter, lastDay: Day): Promise<void> {
  const rates = [];
  for (const { code, places, digits: first } of FIRST_RATES) {
    let digits = first;
    for (let on = addDays(writer.today, -63); on <= lastDay; on = addDays(on, 7)) {
      rates.push({ currency: parseCurrency(code), on, rate: parseDecimal(formatScaled(digits, places)) });
      // Not the writer's dice, so that a change here leaves the rest of the demo as it is.
      digits += (digits * BigInt(((rates.length * 37) % 21) - 10)) / 1_000n;
    }
  }
  await writer.do(setExchangeRates, { rates });
}
