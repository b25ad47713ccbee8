import type { Transaction } from '../../platform/database/transaction';
import { present } from '../../platform/values/collections';
import { sum } from '../../platform/values/decimal';
import { BadInputError } from '../../platform/values/errors';
import { isRevenueOrExpense } from '../ledger/chart';
import { topLevelAccounts } from '../ledger/top-level';
import { accountChanges } from './account-changes';
import { type Interval, type Period, split, yearsEarlier } from './period';
import type { Scope } from './scope';
import { type Section, sectionOf } from './sections';

export const MAX_STATEMENTS = 60;

export interface IncomeStatement extends Period {
  revenue: Section;
  expenses: Section;
  exchangeGain: bigint;
  netIncome: bigint;
}

/** The period or its parts, after the same days of earlier years. */
export function comparedPeriods(period: Period, interval: Interval | null, earlierYears: number): Period[] {
  const parts = interval ? split(period, interval, MAX_STATEMENTS) : [period];
  if (earlierYears < 0) throw new BadInputError('`earlierYears` must not be negative.');
  if (parts.length * (earlierYears + 1) > MAX_STATEMENTS) {
    throw new BadInputError(`That would be more than ${MAX_STATEMENTS} statements. Ask for fewer years or periods.`);
  }
  const years = Array.from({ length: earlierYears }, (_, index) => earlierYears - index);
  return [...years.flatMap((back) => parts.map((part) => yearsEarlier(part, back))), ...parts];
}

/** One for each period. They are read together, so many cost little more than one. */
export async function incomeStatements(
  transaction: Transaction,
  scope: Scope,
  periods: Period[],
): Promise<IncomeStatement[]> {
  const chart = await topLevelAccounts(transaction);
  const accounts = scope.isConsolidated ? chart : chart.filter(isRevenueOrExpense);
  const changes = await accountChanges(transaction, scope, accounts, periods);
  return periods.map((period, index) => {
    const change = present(changes[index]);
    const revenue = sectionOf('REVENUE', accounts, change, scope.currency);
    const expenses = sectionOf('EXPENSE', accounts, change, scope.currency);
    // The credit that the translated accounts lack to balance.
    const exchangeGain = scope.isConsolidated ? sum(accounts, ({ code }) => change.of(code)) : 0n;
    return { ...period, revenue, expenses, exchangeGain, netIncome: revenue.total - expenses.total + exchangeGain };
  });
}
