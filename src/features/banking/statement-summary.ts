// What a preview shows of an upload's statements.
import { groupBy, present } from '../../platform/values/collections';
import type { Currency } from '../../platform/values/currency';
import type { Day } from '../../platform/values/dates';
import { sum } from '../../platform/values/decimal';
import { daysOf } from './importing/join-statements';
import type { Statement, StatementLine } from './statements/statement';

export interface AccountSummary extends Pick<Statement, 'format' | 'currency'> {
  number: string | null;
  lineCount: number;
  firstDay: Day | null;
  lastDay: Day | null;
  moneyIn: bigint;
  moneyOut: bigint;
  openingBalance: bigint | null;
  closingBalance: bigint | null;
}

export function countLines(statements: readonly Statement[]): number {
  return statements.reduce((count, { lines }) => count + lines.length, 0);
}

export function someLines(
  statements: readonly Statement[],
  offset: number,
  limit: number,
): (StatementLine & { currency: Currency })[] {
  let before = 0;
  return statements.flatMap(({ lines, currency }) => {
    const some = lines.slice(Math.max(0, offset - before), Math.max(0, offset + limit - before));
    before += lines.length;
    return some.map((line) => ({ ...line, currency }));
  });
}

export function accountsIn(statements: readonly Statement[]): AccountSummary[] {
  const groups = groupBy(statements, ({ format, currency, accountNumber }) => [format, currency, accountNumber].join());
  return [...groups.values()].map((group) => {
    // A ZIP's files need not be in the order of their days.
    const byDay = group.toSorted((one, other) => (one.closing?.day ?? '').localeCompare(other.closing?.day ?? ''));
    const { format, currency, accountNumber, opening } = present(byDay[0]);
    const lines = group.flatMap((statement) => statement.lines);
    const days = daysOf(lines);
    return {
      format,
      currency,
      number: accountNumber,
      lineCount: lines.length,
      firstDay: days?.first ?? null,
      lastDay: days?.last ?? null,
      moneyIn: sum(lines, ({ amount }) => (amount > 0n ? amount : 0n)),
      moneyOut: sum(lines, ({ amount }) => (amount < 0n ? -amount : 0n)),
      openingBalance: opening?.amount ?? null,
      closingBalance: byDay.at(-1)?.closing?.amount ?? null,
    };
  });
}
