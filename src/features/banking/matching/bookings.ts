// What a line books, as the inputs of the operations that book it.
import { sum } from '../../../platform/values/decimal';
import type { Day } from '../../../platform/values/dates';
import { tickOf } from '../../../platform/values/ids';
import type { Books } from '../../../platform/writer/books';
import type { Plain } from '../../../platform/writer/operation';
import type { PostTransactionInput } from '../../ledger/api/transaction.types';
import { toEntryInput } from '../../ledger/journal';
import type { BankAccount } from '../bank-account.entity';
import type { BankLine } from '../bank-line.entity';

const MAX_REFERENCE_LENGTH = 100;
const MAX_DESCRIPTION_LENGTH = 500;

/**
 * An `externalId` for what a line books, such as "2026031000017 (bank 4j8l4g0pog)". The bank's reference alone will not
 * do: banks reuse theirs, and so would a second match. Nor will the line's text, which may name people: customers read
 * the id, and no erasure could take it out of the ledger.
 */
export function newExternalId(books: Books, { bankReference, bookedOn }: BankLine): string {
  const reference = bankReference?.slice(0, MAX_REFERENCE_LENGTH).toWellFormed() ?? bookedOn;
  return `${reference} (bank ${tickOf(books.newId({ idPrefix: 'bank' })).toString(36)})`;
}

/** SQL: this column has an id that `newExternalId` gave. */
export function isBookedByLine(column: string): string {
  return `${column} LIKE '% (bank __________)'`;
}

/** Part of a line, for a ledger account. Money in is positive. */
export interface Split {
  accountCode: string;
  amount: bigint;
}

export function journalEntry(
  { accountCode, currency }: BankAccount,
  splits: Split[],
  description: string,
  effectiveOn: Day,
): Plain<PostTransactionInput> {
  const total = sum(splits, ({ amount }) => amount);
  const debits = [{ accountCode, amount: total }, ...splits.map((split) => ({ ...split, amount: -split.amount }))];
  return { description, effectiveOn, entries: debits.map((debit) => toEntryInput({ ...debit, currency })) };
}

export function describeLine({ counterparty, text, bookedOn }: BankLine): string {
  const words = [counterparty, text].filter(Boolean).join(': ') || `Bank line of ${bookedOn}`;
  return words.slice(0, MAX_DESCRIPTION_LENGTH).toWellFormed();
}
