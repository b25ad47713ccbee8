// Rows such as "Opening balance", above, below or among the lines.
import type { Currency } from '../../../../platform/values/currency';
import type { Day } from '../../../../platform/values/dates';
import { abs } from '../../../../platform/values/decimal';
import { isDay } from '../../../spreadsheets/days';
import { readNumber } from '../../../spreadsheets/numbers';
import type { Cell } from '../../../spreadsheets/row';
import { firstAmountCell, moneyCell } from './amounts';
import { type BankRow, FIELDS } from './fields';
import { sideNamed } from './vocabulary';

export interface StatedBalance {
  label: 'opening' | 'closing';
  day: Day | undefined;
  cell: Cell;
  isDebit: boolean;
  /** It has a date and stands in a column of amounts, so only its text tells it from a line. */
  isLikeLine: boolean;
}

/** Undefined if the row has no figure, or several that could be it. */
export function statedBalance(
  row: BankRow,
  label: StatedBalance['label'],
  date: Cell | undefined,
): StatedBalance | undefined {
  const inColumn = date && (moneyCell(row, 'balance') ?? firstAmountCell(row));
  const cell = inColumn ?? soleNumberIn(row);
  if (!cell) return undefined;
  const { field, number } = cell.column;
  const marks = [row.texts[number] ?? '', row.text('direction')].filter((mark) => mark !== '-');
  const isDebit = field === 'debit' || marks.some((mark) => sideNamed(mark) === 'debit');
  return { label, day: date?.day(), cell, isDebit, isLikeLine: inColumn !== undefined && field !== 'balance' };
}

export function amountStated({ cell, isDebit }: StatedBalance, currency: Currency): bigint {
  return isDebit ? -abs(cell.amount(currency)) : cell.amount(currency);
}

function soleNumberIn(row: BankRow): Cell | undefined {
  const [only, ...others] = row.texts.flatMap((text, index) => (readNumber(text) && !isDay(text) ? [index + 1] : []));
  return only === undefined || others.length > 0 ? undefined : row.cellAt(only, FIELDS.balance);
}
