import type { Currency } from '../../../platform/values/currency';
import { abs } from '../../../platform/values/decimal';
import { describeMoney } from '../../../platform/values/money';
import type { Row } from '../../spreadsheets/row';
import { quoted } from '../../spreadsheets/words';
import { amountCell, filled, isCreditSide, yesOrNo } from '../cells';
import { badRow } from '../importer';
import { documentKindIn, standingIn } from './standing';
import type { InvoiceField } from './table';

export const AMOUNT_FIELDS = ['amountDue', 'total', 'amountPaid'] as const;

/** What is still open of the row's document. Below zero, it is the customer's credit. */
export function amountOwed(row: Row<InvoiceField>, currency: Currency, has: (field: InvoiceField) => boolean): bigint {
  const standing = standingIn(row.text('status'));
  // A column "Paid" holds an amount or a yes.
  const isPaid = yesOrNo(row.text('amountPaid'));
  const isCredit = documentKindIn(row.text('type')) === 'credit' || isCreditSide(filled(row.cell('side')));
  const [due, total, paid] = AMOUNT_FIELDS.map((field) =>
    field === 'amountPaid' && isPaid !== undefined ? undefined : amountCell(row.cell(field))?.amount(currency),
  );
  const money = (amount: bigint): string => describeMoney(amount, currency);

  if (due === undefined && row.text('amountPaid') === '1' && standing !== 'paid') {
    row.cell('amountPaid')?.refuse('may be a yes or an amount. Write "yes", or the amount with its decimals');
  }
  if (isPaid === true || standing === 'paid') {
    if (!due || due === total || total === undefined) return 0n;
    throw badRow(`It is marked as paid, but ${money(due)} of it are due.`, 'AMOUNT_MISMATCH');
  }
  const left = total === undefined ? undefined : total - (total < 0n ? -abs(paid ?? 0n) : abs(paid ?? 0n));
  // Credit notes explain why less is due than is left, but nothing explains more.
  if (due !== undefined && left !== undefined && !isCredit && due > 0n && due > left) {
    const message = `${money(due)} are due, but the total less what is paid is ${money(left)}. Leave out a column that is a running balance, or lacks the tax.`;
    throw badRow(message, 'AMOUNT_MISMATCH');
  }
  if (due === undefined && paid === undefined && !standing && !isCredit && filled(row.cell('paidOn'))?.day()) return 0n;
  if (due === undefined && has('amountDue') && left !== 0n) {
    // A dash is how accountants write nothing.
    if (row.cell('amountDue')) return 0n;
    if (paid === undefined) throw badRow('Its amount due is empty. Write 0 if it is paid.');
  }
  if (due === undefined && paid === undefined && row.cell('status') && standing !== 'open') {
    throw badRow(
      `Its status is ${quoted(row.text('status'))}, which does not tell what is still due. Add a column for that.`,
    );
  }
  const owed = due ?? left;
  if (owed === undefined) throw badRow('It has no amount.');
  return isCredit ? -abs(owed) : owed;
}
