// What a line books, as the inputs of the operations that book it.
import { abs } from '../../../platform/values/decimal';
import type { Day } from '../../../platform/values/dates';
import { toMoneyInput } from '../../../platform/values/money';
import type { Books } from '../../../platform/writer/books';
import type { Plain } from '../../../platform/writer/operation';
import type { PostTransactionInput } from '../../ledger/api/transaction.types';
import { directionOf } from '../../ledger/journal';
import type { BankAccount } from '../bank-account.entity';
import type { BankLine } from '../bank-line.entity';

export const BOOKED_PREFIX = 'bankline';
const MAX_DESCRIPTION_LENGTH = 500;

/** An `externalId` for what a line books. The bank's own reference will not do: banks reuse theirs, and so would a second match. */
export function newExternalId(books: Books): string {
  return books.newId({ idPrefix: BOOKED_PREFIX });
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
  const total = splits.reduce((sum, { amount }) => sum + amount, 0n);
  const debits = [{ accountCode, amount: total }, ...splits.map((split) => ({ ...split, amount: -split.amount }))];
  const entries = debits.map(({ accountCode, amount }) => ({
    accountCode,
    direction: directionOf(amount),
    amount: toMoneyInput({ amount: abs(amount), currency }),
  }));
  return { description, effectiveOn, entries };
}

export function describeLine({ counterparty, text, bookedOn }: BankLine): string {
  const words = [counterparty, text].filter(Boolean).join(': ') || `Bank line of ${bookedOn}`;
  return words.slice(0, MAX_DESCRIPTION_LENGTH).toWellFormed();
}
