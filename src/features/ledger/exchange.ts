import { groupBy } from '../../platform/values/collections';
import { sum } from '../../platform/values/decimal';
import type { CurrencyAmount } from '../../platform/values/money';
import type { PostingLine } from './post';

/** Debits less credits, in each currency in which they differ. */
export function imbalancesOf(amounts: CurrencyAmount[]): CurrencyAmount[] {
  return [...groupBy(amounts, ({ currency }) => currency)]
    .map(([currency, group]) => ({ currency, amount: sum(group, ({ amount }) => amount) }))
    .filter(({ amount }) => amount !== 0n);
}

/** The lines that balance each currency of a conversion. `accountCode` is that of the tenant's `CURRENCY_EXCHANGE`. */
export function exchangeLines(accountCode: string, converted: CurrencyAmount[]): PostingLine[] {
  return imbalancesOf(converted).map(({ currency, amount }) => ({ accountCode, currency, amount: -amount }));
}
