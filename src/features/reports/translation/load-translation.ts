import type { Transaction } from '../../../platform/database/transaction';
import type { Currency } from '../../../platform/values/currency';
import { type CurrencyDay, loadRates, loadRatesFor, spansOf } from '../../currencies/load-rates';
import type { Translate } from '../../currencies/rates';

/** Beyond this many days, it is quicker to read all the rates between the first and the last. */
const MAX_LOOK_UPS = 50;

/** Translates amounts in these currencies on these days. */
export async function loadTranslation(
  transaction: Transaction,
  tenantCurrency: Currency,
  wanted: readonly CurrencyDay[],
): Promise<Translate> {
  const foreign = wanted.filter(({ currency }) => currency !== tenantCurrency);
  const rates =
    foreign.length > MAX_LOOK_UPS ? loadRatesFor(transaction, spansOf(foreign)) : loadRates(transaction, foreign);
  return (await rates).into(tenantCurrency);
}
