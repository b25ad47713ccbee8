import { Args, FieldResolver, Resolver, Root } from 'type-graphql';
import type { Page } from '../../../platform/database/paging';
import { PageArgs, Paged } from '../../../platform/graphql/connection';
import { MoneyType } from '../../../platform/graphql/money';
import { bulkMutationFor, mutationsFor } from '../../../platform/graphql/mutation';
import type { Reader } from '../../../platform/graphql/reader';
import { CurrencyArg, IdArg, NullableRelation, QueryFor, Reads, Relation } from '../../../platform/graphql/resolvers';
import { DateTimeScalar } from '../../../platform/graphql/scalars';
import { present } from '../../../platform/values/collections';
import type { Currency } from '../../../platform/values/currency';
import { abs } from '../../../platform/values/decimal';
import { type Money, money } from '../../../platform/values/money';
import { Account } from '../../ledger/account.entity';
import { AccountObjectType } from '../../ledger/api/account.types';
import { DirectionEnum, LedgerTransactionType } from '../../ledger/api/transaction.types';
import { netDebits } from '../../ledger/balances';
import { onNormalSide } from '../../ledger/chart';
import { heldAt } from '../../ledger/held';
import { type Direction, directionOf } from '../../ledger/journal';
import { LedgerTransaction } from '../../ledger/ledger-transaction.entity';
import type { PostingLine } from '../../ledger/post';
import { captureHold } from '../capture-hold';
import { holdListing, selectHolds } from '../hold-list';
import { closedAtBy, heldLines, Hold, type HoldStatus, statusAt } from '../hold.entity';
import { placeHold } from '../place-hold';
import { releaseHold } from '../release-hold';
import { HoldFilter } from './hold.inputs';
import { HoldConnection, HoldEntryType, HoldPayload, HoldStatusEnum, HoldType } from './hold.types';

@Resolver(() => HoldType)
export class HoldResolver {
  @QueryFor('READER', () => HoldType, 'One hold, or null if there is none.', { nullable: true })
  hold(@IdArg() id: string, @Reads() reader: Reader): Promise<Hold | undefined> {
    return reader.find(Hold, id);
  }

  @QueryFor('READER', () => HoldConnection, 'Holds, newest first.')
  holds(
    @Args(() => HoldFilter) filter: HoldFilter,
    @Paged() args: PageArgs,
    @Reads() reader: Reader,
  ): Promise<Page<Hold>> {
    return reader.page(holdListing(), args, selectHolds(filter, reader.now));
  }

  @FieldResolver(() => HoldStatusEnum, { description: 'EXPIRED from the moment of `expiresAt`, if it was open then.' })
  status(@Root() hold: Hold, @Reads() reader: Reader): HoldStatus {
    return statusAt(hold, reader.now);
  }

  @FieldResolver(() => DateTimeScalar, { nullable: true, description: 'When it was captured or released, or expired.' })
  closedAt(@Root() hold: Hold, @Reads() reader: Reader): Date | null {
    return closedAtBy(hold, reader.now);
  }

  @FieldResolver(() => [HoldEntryType], { description: 'As held. Its transaction has those that were posted.' })
  entries(@Root() hold: Hold): PostingLine[] {
    return heldLines(hold);
  }

  @NullableRelation(() => LedgerTransactionType, 'What its capture posted.')
  async transaction(@Root() { transactionId }: Hold, @Reads() reader: Reader): Promise<LedgerTransaction | undefined> {
    return transactionId ? reader.get(LedgerTransaction, transactionId) : undefined;
  }
}

@Resolver(() => HoldEntryType)
export class HoldEntryResolver {
  @FieldResolver(() => DirectionEnum, { description: 'The side.' })
  direction(@Root() { amount }: PostingLine): Direction {
    return directionOf(amount);
  }

  @FieldResolver(() => MoneyType, { description: 'Always above zero.' })
  amount(@Root() { amount, currency }: PostingLine): Money {
    return money(abs(amount), currency);
  }

  @Relation(() => AccountObjectType, 'The account.')
  async account(@Root() { accountCode }: PostingLine, @Reads() reader: Reader): Promise<Account> {
    return present(await reader.findBy(Account, 'code', accountCode));
  }
}

@Resolver(() => AccountObjectType)
export class AccountHoldResolver {
  @Relation(() => MoneyType, 'What open holds would take from it, or from its sub-accounts.')
  async held(
    @Root() { code }: Account,
    @CurrencyArg() requested: Currency | null,
    @Reads() reader: Reader,
  ): Promise<Money> {
    const currency = await reader.currency(requested);
    return money(await reader.load(heldAt, { accountCode: code, currency, now: reader.now }), currency);
  }

  @Relation(() => MoneyType, 'The present balance, less what open holds would take.')
  async available(
    @Root() account: Account,
    @CurrencyArg() requested: Currency | null,
    @Reads() reader: Reader,
  ): Promise<Money> {
    const pair = { accountCode: account.code, currency: await reader.currency(requested) };
    const [netDebit, held] = await Promise.all([
      reader.load(netDebits, pair),
      reader.load(heldAt, { ...pair, now: reader.now }),
    ]);
    return money(onNormalSide(account, netDebit) - held, pair.currency);
  }
}

@Resolver(() => LedgerTransactionType)
export class TransactionHoldResolver {
  @NullableRelation(() => HoldType, 'The hold whose capture posted it.')
  hold(@Root() { id }: LedgerTransaction, @Reads() reader: Reader): Promise<Hold | undefined> {
    return reader.findBy(Hold, 'transactionId', id);
  }
}

export const holdMutations = mutationsFor('WRITER', HoldPayload, [
  [placeHold, 'Sets aside what these entries would take from each account. Nothing is posted.'],
  [captureHold, "Posts a hold's transaction, once, and frees what was held."],
  [releaseHold, 'Frees what a hold has set aside, and posts nothing.'],
]);

export const bulkHoldMutations = [
  bulkMutationFor('WRITER', HoldPayload, placeHold, { mutation: 'placeHolds', argument: 'holds', item: 'NewHold' }),
  bulkMutationFor('WRITER', HoldPayload, captureHold, {
    mutation: 'captureHolds',
    argument: 'holds',
    item: 'HoldCapture',
  }),
  bulkMutationFor('WRITER', HoldPayload, releaseHold, {
    mutation: 'releaseHolds',
    argument: 'holds',
    item: 'HoldRelease',
  }),
];
