// What a row of a bank's file is. One that holds money and is none of these throws, so that it is never dropped unsaid.
import { isDay } from '../../../spreadsheets/days';
import { SEPARATORS } from '../../../spreadsheets/layout';
import { type Cell, RowError } from '../../../spreadsheets/row';
import type { Sheet } from '../../../spreadsheets/sheet';
import { firstAmountCell, moneyCell } from './amounts';
import type { BankField, BankRow } from './fields';
import { balanceLabelOf, hasSwallowedLine, isHeader, looksLikeLine } from './other-rows';
import { type BalanceLabel, balanceNamed, isMarkedPending, isTotal, startsAsTotal, statusNamed } from './vocabulary';

export type RowKind =
  | { is: 'line'; date: Cell; money: Cell }
  /** With a running balance and no amount. Unless it is called a balance, its amount may have been lost. */
  | { is: 'checkpoint' | 'notice'; date: Cell; money: Cell }
  | { is: 'balance'; label: BalanceLabel; date?: Cell }
  | { is: 'pending' | 'total' | 'title' };

/** What the rows so far tell about the next. */
export interface Surroundings {
  sheet: Sheet<BankField>;
  isInPendingSection: boolean;
  sumsUpLines(row: BankRow, fewestLines: number): boolean;
}

export function classifyAboveHeader(row: BankRow): RowKind {
  const label = balanceLabelOf(row);
  if (label) return { is: 'balance', label };
  if (isDay(row.text('bookedOn')) && firstAmountCell(row) && looksLikeLine(row)) {
    refuse(row, 'It looks like a line, but stands above the headings. Move it below them, or delete it.');
  }
  return { is: 'title' };
}

export function classify(row: BankRow, around: Surroundings): RowKind {
  const date = row.cell('bookedOn');
  return date?.isDay() ? classifyDated(row, date, around) : classifyUndated(row, date, around);
}

function classifyDated(row: BankRow, date: Cell, around: Surroundings): RowKind {
  row.checkWidth();
  if (hasSwallowedLine(row, SEPARATORS[around.sheet.preview.layout.separator])) {
    refuse(row, 'One of its cells holds the next row. Look for a quotation mark that is not closed.');
  }
  const named = balanceLabelOf(row);
  const label = named && !hasOtherParty(row) ? named : undefined;
  if (label && label !== 'unclear') return { is: 'balance', label, date };
  if (isPending(row, around)) return { is: 'pending' };

  const [amount, balance] = [firstAmountCell(row), moneyCell(row, 'balance')];
  if (!amount && balance) return { is: label ? 'checkpoint' : 'notice', date, money: balance };
  if (!amount) refuse(row, 'It has a date, but no amount.');
  if (label && !balance)
    refuse(row, 'It is called a balance, but looks like a line. Delete it if it is one, and change its text if not.');
  // Total is a firm too.
  return row.texts.some(isTotal) && around.sumsUpLines(row, 2) ? { is: 'total' } : { is: 'line', date, money: amount };
}

function classifyUndated(row: BankRow, date: Cell | undefined, around: Surroundings): RowKind {
  const label = balanceLabelOf(row);
  if (label) return { is: 'balance', label };
  if (isHeader(row)) refuse(row, 'It starts a table with other columns. Save each table as a file of its own.');
  if (date ? startsAsTotal(date.text) : row.texts.some(isTotal) && !row.texts.some(isDay)) return { is: 'total' };

  if (!/\d/.test(firstAmountCell(row)?.text ?? '')) {
    if (looksLikeLine(row)) refuse(row, 'It looks like a line, but its cells are not in the columns of the others.');
    return { is: 'title' };
  }
  const awaitsBooking = date ? statusNamed(date.text) === 'unbooked' : hasOnlyOtherDates(row, around.sheet);
  if (awaitsBooking || isPending(row, around)) return { is: 'pending' };
  // It says why the cell is no date.
  date?.day();
  const hasWords = row.texts.some((text) => /\p{L}{4}/u.test(text));
  if (hasWords || !around.sumsUpLines(row, 1)) refuse(row, 'It has an amount, but no date.');
  return { is: 'total' };
}

function isPending(row: BankRow, { isInPendingSection }: Surroundings): boolean {
  const status = row.cell('status');
  if (!status) return isInPendingSection || row.cells('text').some(({ text }) => isMarkedPending(text));
  const unknown = 'means neither booked nor pending. If the column says something else, leave it out';
  return (statusNamed(status.text) ?? status.refuse(unknown)) === 'unbooked';
}

/** It has the day of the purchase, say, but not yet that of its booking. */
function hasOnlyOtherDates(row: BankRow, { columns }: Sheet<BankField>): boolean {
  const otherDates = columns.filter(({ kind }) => kind === 'date').map(({ number }) => row.texts[number - 1] ?? '');
  return !row.text('status') && otherDates.some(isDay);
}

/** Then "Closing balance" is what a payer wrote. */
function hasOtherParty(row: BankRow): boolean {
  const parties = (['counterparty', 'payer', 'payee'] as const).map((field) => row.text(field));
  return parties.some((party) => party !== '' && !balanceNamed(party));
}

function refuse({ line }: BankRow, reason: string): never {
  throw new RowError(line, reason);
}
