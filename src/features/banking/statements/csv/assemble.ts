// One account's rows into a statement with its balances.
import type { Currency } from '../../../../platform/values/currency';
import type { Day } from '../../../../platform/values/dates';
import { sum } from '../../../../platform/values/decimal';
import { describeMoney } from '../../../../platform/values/money';
import type { Reading } from '../reading';
import type { Statement, StatementBalance } from '../statement';
import { checkRunningBalance, type Entry, isNewestFirst, oldestFirst } from './running-balance';
import { amountStated, type StatedBalance } from './stated-balances';

export interface AccountRows {
  accountNumber: string | null;
  currency: Currency;
  entries: Entry[];
  total: bigint;
}

/** With a row that could not be read, the balances would only fail again. */
export function withoutBalances({ accountNumber, currency, entries }: AccountRows): Statement {
  return {
    format: 'CSV',
    accountNumber,
    currency,
    opening: null,
    closing: null,
    lines: entries.filter(({ kind }) => kind === 'line').map(({ line }) => line),
  };
}

export function assemble(rows: AccountRows, balances: StatedBalance[], reading: Reading): Statement {
  const { currency } = rows;
  const entries = bookedOf(rows.entries);
  reading.pending += rows.entries.length - entries.length;
  const statement = withoutBalances({ ...rows, entries });

  const stated = isNewestFirst(entries) ? balances.toReversed() : balances;
  const opening = stated.find(({ label }) => label === 'opening');
  const closing = stated.findLast(({ label }) => label === 'closing');
  const days = [...new Set(entries.map(({ line }) => line.bookedOn)), opening?.day ?? [], closing?.day ?? []]
    .flat()
    .sort();
  const before = runningOpening(entries, currency, reading);
  const after = before === undefined ? undefined : before + sum(statement.lines, ({ amount }) => amount);
  statement.opening = balanceOn(days[0], opening ? amountStated(opening, currency) : before);
  statement.closing = balanceOn(days.at(-1), closing ? amountStated(closing, currency) : after);

  // With both balances, a line that was taken for one would leave them apart.
  if (!statement.opening || !statement.closing) reportBalanceAmongLines(balances, entries, reading);
  return statement;
}

function reportBalanceAmongLines(balances: StatedBalance[], entries: Entry[], reading: Reading): void {
  const [top = 0, bottom = 0] = [entries[0]?.lineNumber, entries.at(-1)?.lineNumber];
  const doubtful = balances.find(({ isLikeLine, cell }) => isLikeLine && cell.line > top && cell.line < bottom);
  if (!doubtful) return;
  reading.report(
    `Line ${doubtful.cell.line} is called a balance, but stands among the lines. Delete it if it is one, and change its text if not.`,
  );
}

/** Where every line has a balance but the newest, the bank has not booked those yet. */
function bookedOf(entries: Entry[]): Entry[] {
  const inOrder = oldestFirst(entries);
  const firstWithout = inOrder.findIndex(({ balance }) => balance === undefined);
  const lastWith = inOrder.findLastIndex(({ balance }) => balance !== undefined);
  const [before, after] = [inOrder[lastWith], inOrder[firstWithout]];
  const isPendingTail =
    lastWith >= 1 && firstWithout === lastWith + 1 && before?.line.bookedOn !== after?.line.bookedOn;
  return isPendingTail ? entries.filter(({ balance }) => balance !== undefined) : entries;
}

function runningOpening(entries: Entry[], currency: Currency, reading: Reading): bigint | undefined {
  if (entries.every(({ balance }) => balance === undefined)) return undefined;
  const [oldest] = oldestFirst(entries);
  // No earlier balance shows that no money moved.
  if (oldest?.kind === 'notice') reading.report(`Line ${oldest.lineNumber}: It has a date, but no amount.`);
  const check = checkRunningBalance(entries);
  if ('opening' in check) return check.opening;
  const { lineNumber, balance = 0n } = check.brokenAt;
  reading.report(
    `Line ${lineNumber} does not add up. The lines give a balance of ${describeMoney(check.expected, currency)}, but it says ${describeMoney(balance, currency)}. A line is missing or changed, or a column is misread. If the file is only a selection, leave its balance column out.`,
    ['uploadId'],
    'AMOUNT_MISMATCH',
  );
  return undefined;
}

function balanceOn(day: Day | undefined, amount: bigint | undefined): StatementBalance | null {
  return day && amount !== undefined ? { day, amount } : null;
}
