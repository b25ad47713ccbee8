// What a caller attaches to a transaction to find it again. The hash covers none of it.
import { isObject } from 'class-validator';
import type { RowsBy, Transaction } from '../../platform/database/transaction';
import { pluck } from '../../platform/values/collections';
import type { JsonObject } from '../../platform/values/json';
import { refuseTakenExternalId } from '../../platform/values/refusal';
import type { Books } from '../../platform/writer/books';
import { Metadata } from '../../platform/writer/metadata.entity';
import type { LedgerTransaction } from './ledger-transaction.entity';
import { indexMetadata } from './metadata-values';
import { TransactionExternalId } from './transaction-external-id.entity';

export interface References {
  externalId?: string;
  metadata?: JsonObject;
}

/** The references of one batch's transactions. */
export class LoadedReferences {
  private constructor(private readonly taken: RowsBy<TransactionExternalId>) {}

  /** It sends no statement unless an input has an external id. */
  static async load(transaction: Transaction, inputs: References[]): Promise<LoadedReferences> {
    const externalIds = pluck(inputs, 'externalId');
    return new LoadedReferences(await transaction.findEach(TransactionExternalId, 'externalId', externalIds));
  }

  /** Call it before any other refusal: a retry under a new key should hear that it is booked already. */
  refuseTaken({ externalId }: References): void {
    const holder = this.taken.get(externalId);
    refuseTakenExternalId(holder && { id: holder.transactionId }, 'transaction');
  }

  /** Gives them to a transaction that has just been posted, before its event is emitted. */
  attach(books: Books, posted: LedgerTransaction, { externalId, metadata }: References): void {
    if (externalId !== undefined) {
      posted.externalId = externalId;
      this.taken.set(externalId, books.insert(TransactionExternalId, { transactionId: posted.id, externalId }));
    }
    if (metadata) {
      posted.metadata = books.insert(Metadata, { id: posted.id, value: metadata }).value;
      indexMetadata(books, posted);
    }
  }
}

/** What they add to an operation's `size`: each top-level value is a row. The input may yet be refused. */
export function sizeOfReferences({ metadata }: References): number {
  return isObject(metadata) ? Object.keys(metadata).length : 0;
}
