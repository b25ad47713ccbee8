import type { Transaction } from '../../platform/database/transaction';
import { pluck } from '../../platform/values/collections';
import type { Day } from '../../platform/values/dates';
import { formatNumber, patternsOverlap } from '../../platform/values/number-pattern';
import { BookHead } from '../../platform/writer/book-head.entity';
import type { Books } from '../../platform/writer/books';
import { Invoice } from '../invoices/invoice.entity';
import {
  findNumberings,
  type Numberings,
  rulesOf,
  takeNumber,
  USUAL_CREDIT_NOTE_PATTERN,
} from '../invoices/numbering/series';
import type { CreditNote } from './credit-note.entity';

export interface NextNumbers {
  numberings: Numberings;
  /** Those of the next usual numbers that an invoice has. */
  taken: Set<string | null>;
}

export async function findNextNumbers(transaction: Transaction, count: number): Promise<NextNumbers> {
  const [head, numberings] = await Promise.all([transaction.getOwn(BookHead), findNumberings(transaction)]);
  const next = Array.from({ length: count }, (_, index) =>
    formatNumber(USUAL_CREDIT_NOTE_PATTERN, '', Number(head.creditNoteNumber) + index + 1),
  );
  return { numberings, taken: new Set(pluck(await transaction.findAll(Invoice, 'number', next), 'number')) };
}

/** The first release let invoices take the credit notes' prefix. Where one did, the note gives way. */
export function takeNoteNumber(
  books: Books,
  { numberings, taken }: NextNumbers,
  issuedOn: Day,
): Pick<CreditNote, 'number' | 'seriesNumber'> {
  const { number, seriesNumber } = takeNumber(books, numberings, 'CREDIT_NOTE', issuedOn);
  const givesWay =
    !numberings.has('CREDIT_NOTE') &&
    (taken.has(number) || patternsOverlap(rulesOf(books, numberings, 'INVOICE').pattern, USUAL_CREDIT_NOTE_PATTERN));
  return { seriesNumber, number: givesWay ? number.replace('CN-', 'CRN-') : number };
}
