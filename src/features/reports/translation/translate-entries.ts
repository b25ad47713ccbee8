// Revenue, expenses, equity and tax keep the value that they had on their day. An account's entries that take one
// day's rate are rounded once, together. So a credit note changes that day's rounded total, and the notes for a whole
// day's sales leave exactly nothing.
import type { Day } from '../../../platform/values/dates';
import { sum } from '../../../platform/values/decimal';
import type { Translate } from '../../currencies/rates';
import { TAX_PAYABLE } from '../../invoices/accounts';
import type { Account } from '../../ledger/account.entity';
import { CURRENCY_EXCHANGE, isAssetOrLiability } from '../../ledger/chart';
import { isWithin, type Span } from '../scope';
import type { RateDays } from './rate-days';

/** The rate of the report's day, that of each entry's, or none, for the account that is left out. */
export type RateKind = 'REPORT_DAY' | 'ENTRY_DAY' | 'NONE';

export function rateKindOf(account: Account): RateKind {
  if (account.role === CURRENCY_EXCHANGE.role) return 'NONE';
  return isAssetOrLiability(account) && account.code !== TAX_PAYABLE ? 'REPORT_DAY' : 'ENTRY_DAY';
}

/**
 * Visits each day's total that the span changes, and for an earlier day also one that it changes and changes back.
 * There can be tens of thousands, so no list is made of them.
 */
export function forEachChange(
  { totals, undoneLater }: RateDays,
  span: Span,
  visit: (rateDay: Day, before: bigint, after: bigint) => void,
): void {
  const isAfterSpan = (on: Day): boolean => on > span.through;
  const isInSpan = (on: Day): boolean => isWithin(span, on);
  totals.forEach((total, rateDay) => {
    if (isAfterSpan(rateDay)) return;
    const undone = undoneLater.get(rateDay);
    if (isInSpan(rateDay)) {
      visit(rateDay, 0n, undone ? total - undoneIn(undone, isAfterSpan) : total);
    } else if (undone?.some(({ on }) => isInSpan(on))) {
      const after = total - undoneIn(undone, isAfterSpan);
      visit(rateDay, after - undoneIn(undone, isInSpan), after);
    }
  });
}

function undoneIn(undone: { on: Day; amount: bigint }[], isCounted: (on: Day) => boolean): bigint {
  return sum(undone, ({ on, amount }) => (isCounted(on) ? amount : 0n));
}

/** What the span does to one account in one currency. */
export function translateChange(account: RateDays, span: Span, translate: Translate): bigint {
  let change = 0n;
  forEachChange(account, span, (rateDay, before, after) => {
    if (before === after) return;
    change += translate(after, account.currency, rateDay);
    if (before !== 0n) change -= translate(before, account.currency, rateDay);
  });
  return change;
}
