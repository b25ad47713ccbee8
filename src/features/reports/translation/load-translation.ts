import type { Transaction } from '../../../platform/database/transaction';
import type { Currency } from '../../../platform/values/currency';
import { getOrCreate } from '../../../platform/values/collections';
import { type CurrencyDay, type CurrencyDays, findRatesFor, loadRates } from '../../currencies/load-rates';
import { Rates, type Translate } from '../../currencies/rates';

/** Beyond this many days, it is quicker to read all the rates between the first and the last. */
const MAX_LOOK_UPS = 50;

/** Translates amounts in these currencies on these days. */
export async function loadTranslation(
  transaction: Transaction,
  tenantCurrency: Currency,
  wanted: readonly CurrencyDay[],
): Promise<Translate> {
  const foreign = wanted.filter(({ currency }) => currency !== tenantCurrency);
  if (foreign.length <= MAX_LOOK_UPS) return (await loadRates(transaction, foreign)).into(tenantCurrency);

  const spans = new Map<Currency, CurrencyDays>();
  for (const { currency, on } of foreign) {
    const span = getOrCreate(spans, currency, () => ({ currency, from: on, through: on }));
    if (on < span.from) span.from = on;
    if (on > span.through) span.through = on;
  }
  return new Rates(await findRatesFor(transaction, [...spans.values()])).into(tenantCurrency);
}
