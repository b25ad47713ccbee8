import { groupBy } from '../../platform/values/collections';
import { CURRENCIES, decimalsOf } from '../../platform/values/currency';

/** SQL for how many minor units make one unit of a currency. */
export function minorUnitsOf(currency: string): string {
  const cases = [...groupBy(CURRENCIES, decimalsOf)].map(
    ([decimals, codes]) => `WHEN (${currency}) = ANY ('{${codes.join()}}') THEN ${10 ** decimals}`,
  );
  return `CASE ${cases.join(' ')} END`;
}
