import type { Currency } from '../../../../platform/values/currency';
import { abs } from '../../../../platform/values/decimal';
import type { Cell } from '../../../spreadsheets/row';
import { type StatementLine, statementLine } from '../statement';
import { cleanText, referenceOrNull, textOrNull } from '../values';
import { moneyCell } from './amounts';
import type { BankField, BankRow } from './fields';

/** A spreadsheet has made a number of it, and dropped digits. */
const ROUNDED = /^\d([.,]\d+)?E\+\d+$/i;

/** `written` is the row's signed amount, before any fee on top. */
export function lineOf(row: BankRow, written: bigint, bookedOn: Cell, currency: Currency): StatementLine {
  const feeIn = (field: BankField): bigint => abs(moneyCell(row, field)?.amount(currency) ?? 0n);
  const fee = feeIn('fee');
  const amount = written - fee;
  const [near, far] = amount < 0n ? (['payee', 'payer'] as const) : (['payer', 'payee'] as const);
  // Some banks call every other party the payee. Where there are both columns, the far one is the account's holder.
  const counterparty = row.text('counterparty') || row.text(row.has(near) ? near : far);
  return statementLine({
    bookedOn: bookedOn.day(),
    valueOn: /\d/.test(row.text('valueOn')) ? row.cell('valueOn')?.day() : null,
    amount,
    charges: fee + feeIn('includedFee') || null,
    counterparty: textOrNull(counterparty),
    counterpartyAccount: identifier(row.text('counterpartyAccount').replaceAll(' ', '')),
    text: textOf(row.cells('text')),
    bankReference: identifier(row.text('bankReference')),
  });
}

/** In the order of their headings, so that a line stays the same when its columns are moved. */
function textOf(cells: Cell[]): string {
  const inOrder = cells.sort(({ column: one }, { column: other }) =>
    compare(one.heading.toLowerCase(), other.heading.toLowerCase()),
  );
  return cleanText(...new Set(inOrder.map(({ text }) => text)));
}

function compare(one: string, other: string): number {
  return Number(one > other) - Number(one < other);
}

/** As it is after a spreadsheet has saved it too. */
export function identifier(text: string): string | null {
  return ROUNDED.test(text) ? null : referenceOrNull(/\D/.test(text) ? text : text.replace(/^0+/, ''));
}
