import { Args, FieldResolver, ID, Resolver, Root } from 'type-graphql';
import type { Order, Page } from '../../../platform/database/paging';
import { PageArgs, Paged } from '../../../platform/graphql/connection';
import { OrderArg } from '../../../platform/graphql/list-arguments';
import { MoneyType } from '../../../platform/graphql/money';
import { bulkMutationFor, mutationsFor } from '../../../platform/graphql/mutation';
import type { Reader } from '../../../platform/graphql/reader';
import { NullableRelation, QueryFor, Reads, Relation } from '../../../platform/graphql/resolvers';
import { present } from '../../../platform/values/collections';
import { abs } from '../../../platform/values/decimal';
import { type Money, money } from '../../../platform/values/money';
import { Account } from '../account.entity';
import { onNormalSide } from '../chart';
import { areClosing } from '../closing-entries';
import { type Direction, directionOf } from '../journal';
import { entryId, LedgerEntry } from '../ledger-entry.entity';
import { LedgerTransaction } from '../ledger-transaction.entity';
import { postClosingEntry } from '../post-closing-entry';
import { postTransaction } from '../post-transaction';
import { reverseTransaction } from '../reverse-transaction';
import { selectTransactions, transactionListing, type TransactionSortKey } from '../transaction-list';
import { AccountObjectType } from './account.types';
import { LedgerTransactionOrder, TransactionArgs } from './transaction-list.inputs';
import {
  DirectionEnum,
  LedgerEntryType,
  LedgerTransactionConnection,
  LedgerTransactionType,
  TransactionPayload,
} from './transaction.types';

@Resolver(() => LedgerTransactionType)
export class LedgerTransactionResolver {
  @QueryFor('READER', () => LedgerTransactionConnection, 'The journal.')
  async transactions(
    @Args(() => TransactionArgs) wanted: TransactionArgs,
    @OrderArg(LedgerTransactionOrder, 'newest posting first') order: Order<TransactionSortKey> | null,
    @Paged() args: PageArgs,
    @Reads() reader: Reader,
  ): Promise<Page<LedgerTransaction>> {
    return reader.page(transactionListing(order), args, await selectTransactions(await reader.transaction(), wanted));
  }

  @Relation(() => [LedgerEntryType], 'Its debits and credits.')
  entries(@Root() { sequence }: LedgerTransaction, @Reads() reader: Reader): Promise<LedgerEntry[]> {
    return reader.findAll(LedgerEntry, 'transactionSequence', sequence);
  }

  @FieldResolver(() => String, {
    description: 'SHA-256 over this transaction, its entries and the previous hash, in hex.',
  })
  hash(@Root() { hash }: LedgerTransaction): string {
    return hash.toString('hex');
  }

  @Relation(() => Boolean, 'True for a closing entry and for its reversal. Income statements leave both out.')
  isClosing(@Root() { sequence }: LedgerTransaction, @Reads() reader: Reader): Promise<boolean> {
    return reader.load(areClosing, sequence);
  }

  @NullableRelation(
    () => LedgerTransactionType,
    'The transaction that this one mirrors, for a reversal or a cancellation.',
  )
  async reverses(
    @Root() { reversesId }: LedgerTransaction,
    @Reads() reader: Reader,
  ): Promise<LedgerTransaction | undefined> {
    return reversesId ? reader.get(LedgerTransaction, reversesId) : undefined;
  }
}

@Resolver(() => LedgerEntryType)
export class LedgerEntryResolver {
  @FieldResolver(() => ID, { description: 'A permanent id.' })
  id(@Root() entry: LedgerEntry): string {
    return entryId(entry);
  }

  @FieldResolver(() => DirectionEnum, { description: 'The side.' })
  direction(@Root() { amount }: LedgerEntry): Direction {
    return directionOf(amount);
  }

  @FieldResolver(() => MoneyType, { description: 'Always above zero.' })
  amount(@Root() { amount, currency }: LedgerEntry): Money {
    return money(abs(amount), currency);
  }

  @Relation(() => AccountObjectType, 'The account.')
  async account(@Root() { accountCode }: LedgerEntry, @Reads() reader: Reader): Promise<Account> {
    return present(await reader.findBy(Account, 'code', accountCode));
  }

  @Relation(
    () => MoneyType,
    "The account's balance once this entry was posted, in posting order. For date order, use a statement.",
  )
  async balanceAfterPosting(@Root() entry: LedgerEntry, @Reads() reader: Reader): Promise<Money> {
    return money(onNormalSide(await this.account(entry, reader), BigInt(entry.runningTotal)), entry.currency);
  }

  @Relation(() => LedgerTransactionType, 'The transaction that it is part of.')
  async transaction(@Root() { transactionSequence }: LedgerEntry, @Reads() reader: Reader): Promise<LedgerTransaction> {
    return present(await reader.findBy(LedgerTransaction, 'sequence', transactionSequence));
  }
}

export const transactionMutations = mutationsFor('WRITER', TransactionPayload, [
  [postTransaction, 'A manual journal entry. It must balance in each currency and may not touch a control account.'],
  [postClosingEntry, 'Empties every revenue and expense account into retained earnings, in each currency.'],
  [reverseTransaction, 'Posts the mirror of a manual journal entry, once.'],
]);

export const postTransactions = bulkMutationFor('WRITER', TransactionPayload, postTransaction, {
  mutation: 'postTransactions',
  argument: 'transactions',
  item: 'NewTransaction',
});
