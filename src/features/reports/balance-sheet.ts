import type { Transaction } from '../../platform/database/transaction';
import { pluck, present } from '../../platform/values/collections';
import type { Currency } from '../../platform/values/currency';
import { addDays } from '../../platform/values/dates';
import { sum } from '../../platform/values/decimal';
import { financialYearOf } from '../../platform/values/financial-year';
import type { Account, AccountType } from '../ledger/account.entity';
import { netDebitsOf } from '../ledger/balances';
import { isRevenueOrExpense } from '../ledger/chart';
import type { ClosingLine } from '../ledger/closing-entries';
import { topLevelAccounts } from '../ledger/top-level';
import { accountChanges, closingLinesIn, NetDebits } from './account-changes';
import type { DayScope } from './scope';
import { type Section, sectionOf } from './sections';
import { rateKindOf } from './translation/translate-entries';

export interface BalanceSheet {
  currency: Currency;
  assets: Section;
  liabilities: Section;
  equity: Section;
  earningsToDate: bigint;
  totalLiabilitiesAndEquity: bigint;
  balanced: boolean;
  /** Apart from the rest, since it also needs the rates of last year's end. */
  retainedEarnings: () => Promise<bigint>;
}

/** What no closing entry has moved of revenue and expenses stands beside equity. */
export async function balanceSheet(
  transaction: Transaction,
  scope: DayScope,
  yearStartMonth: number,
): Promise<BalanceSheet> {
  const { currency, isConsolidated } = scope;
  const chart = await topLevelAccounts(transaction);
  const accounts = isConsolidated
    ? chart.filter((account) => !isRevenueOrExpense(account) && rateKindOf(account) !== 'NONE')
    : chart;
  const netDebits = await balancesOf(transaction, scope, accounts);
  const section = (type: AccountType): Section => sectionOf(type, accounts, netDebits, currency);
  const [assets, liabilities, equity] = [section('ASSET'), section('LIABILITY'), section('EQUITY')];
  // The exchange gain is what makes it balance, so consolidated earnings follow without revenue and expenses.
  const earningsToDate = isConsolidated
    ? assets.total - liabilities.total - equity.total
    : section('REVENUE').total - section('EXPENSE').total;
  const totalLiabilitiesAndEquity = liabilities.total + equity.total + earningsToDate;
  const balanced = assets.total === totalLiabilitiesAndEquity;

  let retained: Promise<bigint> | undefined;
  return {
    ...{ currency, assets, liabilities, equity, earningsToDate, totalLiabilitiesAndEquity, balanced },
    retainedEarnings: () => (retained ??= retainedEarnings(transaction, scope, yearStartMonth, chart, earningsToDate)),
  };
}

/** With closing entries. Those may name other accounts too, whose balances are then not whole. */
export async function balancesOf(transaction: Transaction, scope: DayScope, accounts: Account[]): Promise<NetDebits> {
  if (scope.isConsolidated) {
    const [[balances], closing] = await Promise.all([
      accountChanges(transaction, scope, accounts, [{ through: scope.day }]),
      closingLinesIn(transaction, scope, scope.day),
    ]);
    return present(balances).addLines(closing);
  }
  const amounts = await netDebitsOf(transaction, pluck(accounts, 'code'), scope.currency, scope.asOf);
  const balances = new NetDebits();
  accounts.forEach(({ code }, index) => balances.add(code, present(amounts[index])));
  return balances;
}

/** What earlier years earned, less what closing entries have moved of that. */
async function retainedEarnings(
  transaction: Transaction,
  scope: DayScope,
  yearStartMonth: number,
  chart: Account[],
  earningsToDate: bigint,
): Promise<bigint> {
  const year = financialYearOf(scope.day, yearStartMonth);
  const accounts = chart.filter((account) => !isRevenueOrExpense(account));
  const [[before], closing] = await Promise.all([
    accountChanges(transaction, scope, accounts, [{ through: addDays(year.from, -1) }]),
    closingLinesIn(transaction, scope, scope.asOf),
  ]);
  const netAssets = (netDebits: NetDebits): bigint => sum(accounts, ({ code }) => netDebits.of(code));
  const moved = (isCounted: (line: ClosingLine) => boolean): bigint =>
    -netAssets(new NetDebits().addLines(closing.filter(isCounted)));

  // A closing entry on the year's last day ends that year. One on another day closes earlier years, if any are open.
  if (moved(({ closesOn }) => closesOn === year.through) !== 0n) return earningsToDate;
  const open = netAssets(present(before)) - moved(({ closesOn }) => closesOn < year.from);
  const days = [...new Set(pluck(closing, 'closesOn'))].filter((day) => day >= year.from).sort();
  return days.reduce((left, day) => (left === 0n ? 0n : left - moved(({ closesOn }) => closesOn === day)), open);
}
