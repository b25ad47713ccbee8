import { addDays, type Day } from '../../../platform/values/dates';
import { sum } from '../../../platform/values/decimal';
import type { BankStatement } from '../bank-statement.entity';
import type { Statement, StatementLine } from '../statements/statement';

export type Period = Pick<BankStatement, 'openingOn' | 'openingBalance' | 'closingOn' | 'closingBalance' | 'total'>;

/**
 * Joins the statements that continue one another. Equal lines within a statement are different lines, and equal lines
 * of two statements are the same one, so a day that the bank has split must be whole again.
 */
export function joinStatements(statements: readonly Statement[]): Statement[] {
  const joined: Statement[] = [];
  for (const [index, statement] of statements.entries()) {
    const [previous, whole] = [statements[index - 1], joined.at(-1)];
    if (previous && whole && continues(previous, statement)) {
      for (const line of statement.lines) whole.lines.push(line);
      whole.closing = statement.closing;
    } else {
      joined.push({ ...statement, lines: [...statement.lines] });
    }
  }
  return joined;
}

function continues(previous: Statement, next: Statement): boolean {
  if (previous.format !== next.format) return false;
  const isSamePage = previous.page !== undefined && previous.page === next.page;
  if (previous.hasNextPage && !isSamePage && previous.closing?.amount === next.opening?.amount) return true;
  // Notifications have no balances. One file does not tell of an entry twice, but a ZIP may hold a file twice.
  if (next.format === 'CAMT_054') return previous.fileName === next.fileName;
  if (!previous.closing || previous.closing.amount !== next.opening?.amount) return false;
  // Where the shared days' lines cancel out, the balances would also agree if the next statement repeated them.
  const firstDay = daysOf(next.lines)?.first ?? next.opening.day;
  const shared = previous.lines.filter(({ bookedOn }) => bookedOn >= firstDay);
  return shared.length === 0 || totalOf(shared) !== 0n;
}

/** Undefined for a statement that has neither lines nor balances. */
export function periodOf({ opening, closing, lines }: Statement): Period | undefined {
  const days = daysOf(lines);
  // Banks date an opening balance on their first day or on the one before. Ours is at the end of its day.
  const starts = [opening?.day, days && addDays(days.first, -1), closing?.day];
  const known = [...starts, days?.last].filter((day) => day !== undefined).sort();
  const [openingOn, closingOn] = [known[0], known.at(-1)];
  if (!openingOn || !closingOn) return undefined;
  return {
    openingOn,
    openingBalance: opening?.amount ?? null,
    closingOn,
    closingBalance: closing?.amount ?? null,
    total: totalOf(lines),
  };
}

export function daysOf(lines: readonly StatementLine[]): { first: Day; last: Day } | undefined {
  const days = [...new Set(lines.map(({ bookedOn }) => bookedOn))].sort();
  const [first, last] = [days[0], days.at(-1)];
  return first && last && { first, last };
}

function totalOf(lines: readonly StatementLine[]): bigint {
  return sum(lines, ({ amount }) => amount);
}
