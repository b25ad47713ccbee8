// One account's rows into a statement with its balances.
import type { Currency } from '../../../../platform/values/currency';
import type { Day } from '../../../../platform/values/dates';
import { sum } from '../../../../platform/values/decimal';
import { describeMoney } from '../../../../platform/values/money';
import type { Reading } from '../reading';
import type { Statement, StatementBalance } from '../statement';
import { checkRunningBalance, type Entry, isNewestFirst, oldestFirst } from './running-balance';
import type { BalanceLabel } from './vocabulary';

export interface StatedBalance {
  label: BalanceLabel;
  lineNumber: number;
  day: Day | undefined;
  amount: bigint;
  /** It has a date and stands in a column of amounts, so only its text tells it from a line. */
  isLikeLine: boolean;
}

export interface AccountRows {
  accountNumber: string | null;
  currency: Currency;
  entries: Entry[];
  balances: StatedBalance[];
}

/** With a row that could not be read, the balances would only fail again. */
export function withoutBalances({ accountNumber, currency, entries }: AccountRows): Statement {
  return {
    format: 'CSV',
    accountNumber,
    currency,
    opening: null,
    closing: null,
    lines: entries.map(({ line }) => line),
  };
}

export function assemble(rows: AccountRows, reading: Reading): Statement {
  const entries = bookedOf(rows.entries);
  reading.pending += rows.entries.length - entries.length;
  const statement = withoutBalances({ ...rows, entries });
  const days = [...new Set(statement.lines.map(({ bookedOn }) => bookedOn))].sort();
  const [first, last] = [days[0], days.at(-1)];

  const stated = isNewestFirst(entries) ? rows.balances.toReversed() : rows.balances;
  const opening = stated.find(({ label }) => label === 'opening');
  const closing = stated.findLast(({ label }) => label === 'closing');
  const running = runningOpening(entries, rows.currency, reading);
  const runningClosing = running === undefined ? undefined : running + sum(statement.lines, ({ amount }) => amount);
  statement.opening = balanceOn([opening?.day, first].sort()[0], opening?.amount ?? running);
  statement.closing = balanceOn([closing?.day, last].filter(Boolean).sort().at(-1), closing?.amount ?? runningClosing);

  const [top = 0, bottom = 0] = [entries[0]?.lineNumber, entries.at(-1)?.lineNumber];
  const doubtful = stated.find(
    ({ label, isLikeLine, lineNumber }) => label !== 'interim' && isLikeLine && lineNumber > top && lineNumber < bottom,
  );
  if (doubtful && !(statement.opening && statement.closing)) {
    reading.report(
      `Line ${doubtful.lineNumber} is called a balance, but stands among the lines. Delete it if it is one, and change its text if not.`,
    );
  }
  return statement;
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
