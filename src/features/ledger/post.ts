import type { Currency } from '../../platform/values/currency';
import type { Day } from '../../platform/values/dates';
import type { Books } from '../../platform/writer/books';
import type { Account } from './account.entity';
import { hashTransaction } from './hash-chain';
import { insertEntries, type NewEntry } from './insert-entries';
import { LedgerEntry } from './ledger-entry.entity';
import { LedgerTransaction } from './ledger-transaction.entity';
import { isStartingAccount } from './standard-accounts';

export interface PostingLine {
  accountCode: string;
  currency: Currency;
  /** Positive for a debit, negative for a credit. A zero makes no entry. */
  amount: bigint;
}

export interface Posting {
  /** Given when the key is made from it. */
  id?: string;
  key: string;
  description: string;
  effectiveOn: Day;
  reversesId?: string;
  lines: PostingLine[];
  /** Those that the operation has read, by code. PostgreSQL then need not look for their parents. */
  accounts?: ReadonlyMap<string, Pick<Account, 'parentCode'>>;
}

/** Stages a transaction at the end of the hash chain. PostgreSQL refuses it at the flush unless it balances. */
export function post(books: Books, posting: Posting): LedgerTransaction {
  const { effectiveOn } = posting;
  const lines = posting.lines.filter(({ amount }) => amount !== 0n);
  const transaction = books.insert(LedgerTransaction, {
    sequence: books.next('transactionSequence'),
    id: posting.id ?? books.newId(LedgerTransaction),
    idempotencyKey: posting.key,
    description: posting.description,
    effectiveOn,
    recordedAt: books.now,
    entryCount: lines.length,
    reversesId: posting.reversesId ?? null,
    hash: books.head.transactionHash,
  });
  // Until this line it holds the previous hash.
  transaction.hash = hashTransaction(transaction.hash, transaction, lines);
  books.update(books.head, { transactionHash: transaction.hash });

  lines.forEach(({ accountCode, currency, amount }, index) => {
    const columns: NewEntry = {
      transactionSequence: transaction.sequence,
      line: index + 1,
      accountCode,
      parentCode: isStartingAccount(accountCode) ? null : posting.accounts?.get(accountCode)?.parentCode,
      currency,
      amount,
      effectiveOn,
    };
    books.staging.insert(Object.assign(new LedgerEntry(), columns), insertEntries);
  });
  return transaction;
}
