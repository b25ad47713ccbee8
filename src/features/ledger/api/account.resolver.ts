import { Arg, Args, FieldResolver, Resolver, Root } from 'type-graphql';
import type { Listing, Page } from '../../../platform/database/paging';
import { PageArgs, Paged } from '../../../platform/graphql/connection';
import { MoneyType } from '../../../platform/graphql/money';
import { bulkMutationFor, mutationsFor } from '../../../platform/graphql/mutation';
import type { Reader } from '../../../platform/graphql/reader';
import { AsOfArg, CurrencyArg, NullableRelation, QueryFor, Reads, Relation } from '../../../platform/graphql/resolvers';
import { JsonScalar } from '../../../platform/graphql/scalars';
import { present } from '../../../platform/values/collections';
import type { Currency } from '../../../platform/values/currency';
import type { Day } from '../../../platform/values/dates';
import type { JsonObject } from '../../../platform/values/json';
import { type Money, money } from '../../../platform/values/money';
import { metadataWithIds } from '../../../platform/writer/metadata';
import { accountListing, isWholeFamily, selectAccounts } from '../account-list';
import { Account } from '../account.entity';
import { archiveAccount, restoreAccount } from '../archive-account';
import { netDebits } from '../balances';
import { accountColumnOf, isControlAccount, onNormalSide } from '../chart';
import { createAccount } from '../create-account';
import { LedgerEntry } from '../ledger-entry.entity';
import { updateAccount } from '../update-account';
import { AccountFilter } from './account-list.inputs';
import { AccountConnection, AccountObjectType, AccountPayload } from './account.types';
import { LedgerEntryConnection } from './transaction.types';

const LATEST_ENTRIES: Listing<LedgerEntry> = {
  entity: LedgerEntry,
  keys: ['transactionSequence', 'line'],
  direction: 'DESC',
};

@Resolver(() => AccountObjectType)
export class AccountResolver {
  @QueryFor('READER', () => AccountObjectType, 'One account, or null if there is none.', { nullable: true })
  account(
    @Arg('code', () => String, { description: 'Such as `cash`.' }) code: string,
    @Reads() reader: Reader,
  ): Promise<Account | undefined> {
    return reader.findBy(Account, 'code', code);
  }

  @QueryFor(
    'READER',
    () => AccountConnection,
    'The chart of accounts, by code. It has sub-accounts only with `search` or `parentCode`.',
  )
  async accounts(
    @Args(() => AccountFilter) filter: AccountFilter,
    @Paged() args: PageArgs,
    @Reads() reader: Reader,
  ): Promise<Page<Account>> {
    const page = await reader.page(accountListing(filter), args, await selectAccounts(reader, filter));
    if (!isWholeFamily(filter)) return page;
    const totalCount = async (): Promise<number> =>
      (await reader.findBy(Account, 'code', present(filter.parentCode)))?.subAccountCount ?? 0;
    return { ...page, totalCount };
  }

  @FieldResolver(() => Boolean, { description: 'True if only invoices and payments may post to it.' })
  isControl(@Root() { code }: Account): boolean {
    return isControlAccount(code);
  }

  @NullableRelation(() => JsonScalar, 'Your own data.')
  async metadata(@Root() { metadataId }: Account, @Reads() reader: Reader): Promise<JsonObject | null> {
    return metadataId === null ? null : reader.load(metadataWithIds, metadataId);
  }

  @Relation(
    () => MoneyType,
    "Derived from the entries; positive on the account's normal side. A parent's is its sub-accounts' total.",
  )
  async balance(
    @Root() account: Account,
    @CurrencyArg() requested: Currency | null,
    @AsOfArg() asOf: Day | null,
    @Reads() reader: Reader,
  ): Promise<Money> {
    const currency = await reader.currency(requested);
    const netDebit = await reader.load(netDebits, { accountCode: account.code, currency, asOf });
    return money(onNormalSide(account, netDebit), currency);
  }

  @Relation(
    () => LedgerEntryConnection,
    "Its entries in one currency, newest posting first. A parent's are its sub-accounts'.",
  )
  async entries(
    @Root() account: Account,
    @Paged() args: PageArgs,
    @CurrencyArg() requested: Currency | null,
    @Reads() reader: Reader,
  ): Promise<Page<LedgerEntry>> {
    const currency = await reader.currency(requested);
    const condition = `item.${accountColumnOf(account)} = parent.id AND item.currency = :currency`;
    return reader.pageUnder(account.code, LATEST_ENTRIES, args, condition, { currency });
  }
}

export const accountMutations = mutationsFor('WRITER', AccountPayload, [
  [createAccount, 'Adds an account to the chart.'],
  [
    updateAccount,
    'Renames an account, also a standard one, or changes its metadata. Reports of earlier days show the new name too.',
  ],
  [archiveAccount, 'Stops all postings to an account that has no balance. Its entries stay, and so does its code.'],
  [restoreAccount, 'Brings an archived account back.'],
]);

export const createAccounts = bulkMutationFor('WRITER', AccountPayload, createAccount, {
  mutation: 'createAccounts',
  argument: 'accounts',
  item: 'NewAccount',
});
