// Bank lines come after Stripe among the features, so the one that matches them declares what payouts may ask of it.
import type { Transaction } from '../../../platform/database/transaction';
import { declared } from '../../../platform/features';
import { present } from '../../../platform/values/collections';
import type { Currency } from '../../../platform/values/currency';
import type { Day } from '../../../platform/values/dates';
import type { Books } from '../../../platform/writer/books';
import type { EventType } from '../../../platform/writer/event.entity';
import type { LedgerEntry } from '../../ledger/ledger-entry.entity';

export interface ExpectedLine {
  currency: Currency;
  /** Money in is positive. */
  amount: bigint;
  /** The likeliest day. */
  on: Day;
  from: Day;
  through: Day;
}

export interface FoundLine {
  accountCode: string;
  bookedOn: Day;
  match(books: Books, entry: Pick<LedgerEntry, 'transactionSequence' | 'line' | 'amount' | 'effectiveOn'>): void;
}

export interface Banks {
  /** The events after which a payout may find a line, or an account. */
  changes: EventType[];
  /** The ledger accounts of the bank accounts that are in use. */
  accountCodesIn(transaction: Transaction, currency: Currency): Promise<string[]>;
  /** Of the lines that name Stripe and wait to be matched. */
  waitingAmounts(transaction: Transaction): Promise<bigint[]>;
  findLines(transaction: Transaction, expected: ExpectedLine): Promise<FoundLine[]>;
  isMatched(transaction: Transaction, transactionSequence: bigint): Promise<boolean>;
  unmatch(books: Books, transactionSequence: bigint): Promise<void>;
}

declare module '../../../platform/features' {
  interface Feature {
    banksForPayouts?: Banks;
  }
}

export function banks(): Banks {
  return present(declared('banksForPayouts')[0]);
}
