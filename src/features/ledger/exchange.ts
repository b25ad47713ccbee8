import { groupBy } from '../../platform/values/collections';
import type { Currency } from '../../platform/values/currency';
import { sum } from '../../platform/values/decimal';
import type { PostingLine } from './post';

interface Amount {
  currency: Currency;
  amount: bigint;
}

/** Debits less credits, in each currency in which they differ. */
export function imbalancesOf(amounts: Amount[]): Amount[] {
  return [...groupBy(amounts, ({ currency }) => currency)]
    .map(([currency, group]) => ({ currency, amount: sum(group, ({ amount }) => amount) }))
    .filter(({ amount }) => amount !== 0n);
}

/** The lines that balance each currency of a conversion. `accountCode` is that of the tenant's `CURRENCY_EXCHANGE`. */
export function exchangeLines(accountCode: string, converted: Amount[]): PostingLine[] {
  return imbalancesOf(converted).map(({ currency, amount }) => ({ accountCode, currency, amount: -amount }));
}
