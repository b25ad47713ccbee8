// Revenue, expenses, equity and tax keep the value that they had on their day. An account's entries that take one
// day's rate are rounded once, together. So a credit note changes that day's rounded total, and the notes for a whole
// day's sales leave exactly nothing.
import type { Transaction } from '../../../platform/database/transaction';
import { groupBy, present } from '../../../platform/values/collections';
import type { Currency } from '../../../platform/values/currency';
import type { Day } from '../../../platform/values/dates';
import { sum } from '../../../platform/values/decimal';
import type { Translate } from '../../currencies/rates';
import { TAX_PAYABLE } from '../../invoices/accounts';
import type { Account } from '../../ledger/account.entity';
import { CURRENCY_EXCHANGE, isAssetOrLiability } from '../../ledger/chart';
import type { ClosingLine } from '../../ledger/closing-entries';
import { isWithin } from '../scope';
import { type RateDayQuery, readRateDays } from './rate-days';

/** The rate of the report's day, that of each entry's, or none, for the account that is left out. */
export type RateKind = 'REPORT_DAY' | 'ENTRY_DAY' | 'NONE';

export function rateKindOf(account: Account): RateKind {
  if (account.role === CURRENCY_EXCHANGE.role) return 'NONE';
  return isAssetOrLiability(account) && account.code !== TAX_PAYABLE ? 'REPORT_DAY' : 'ENTRY_DAY';
}

/** What one span does to the total of an account's entries at one day's rate. */
export interface RateDayChange {
  accountCode: string;
  currency: Currency;
  rateDay: Day;
  before: bigint;
  after: bigint;
}

/** For each span, the totals that it changes, and for an earlier day also those that it changes and changes back. */
export async function rateDayChanges(transaction: Transaction, query: RateDayQuery): Promise<RateDayChange[][]> {
  const accounts = await readRateDays(transaction, query);
  return query.spans.map((span) => {
    const changes: RateDayChange[] = [];
    for (const { accountCode, currency, totals, undoneLater } of accounts) {
      const after = (rateDay: Day): bigint =>
        (totals.get(rateDay) ?? 0n) - undoneIn(undoneLater.get(rateDay), (on) => on > span.through);
      for (const rateDay of totals.keys()) {
        if (isWithin(span, rateDay))
          changes.push({ accountCode, currency, rateDay, before: 0n, after: after(rateDay) });
      }
      for (const [rateDay, undone] of undoneLater) {
        if (!span.from || rateDay >= span.from || !undone.some(({ on }) => isWithin(span, on))) continue;
        const before = after(rateDay) - undoneIn(undone, (on) => isWithin(span, on));
        changes.push({ accountCode, currency, rateDay, before, after: after(rateDay) });
      }
    }
    return changes;
  });
}

function undoneIn(undone: { on: Day; amount: bigint }[] | undefined, isCounted: (on: Day) => boolean): bigint {
  return undone ? sum(undone, ({ on, amount }) => (isCounted(on) ? amount : 0n)) : 0n;
}

export function translateChange({ currency, rateDay, before, after }: RateDayChange, translate: Translate): bigint {
  return before === after ? 0n : translate(after, currency, rateDay) - translate(before, currency, rateDay);
}

/**
 * The lines in the tenant's currency, at the rate of the closing entry's day. Its equity account takes the rounding,
 * so that it still balances, and no gain comes of it.
 */
export function translateClosing(lines: ClosingLine[], translate: Translate): ClosingLine[] {
  const translated = lines.map((line) => ({ ...line, amount: translate(line.amount, line.currency, line.closesOn) }));
  for (const group of groupBy(translated, (line) => line.currency + String(line.transactionSequence)).values()) {
    const taker = group.find(({ type }) => type === 'EQUITY') ?? present(group[0]);
    taker.amount -= sum(group, ({ amount }) => amount);
  }
  return translated;
}
