import { Resolver, Root } from 'type-graphql';
import type { Page } from '../../../platform/database/paging';
import { PageArgs, Paged } from '../../../platform/graphql/connection';
import { MoneyType } from '../../../platform/graphql/money';
import type { Reader } from '../../../platform/graphql/reader';
import { NullableRelation, Reads, Relation } from '../../../platform/graphql/resolvers';
import { present } from '../../../platform/values/collections';
import { type Money, money } from '../../../platform/values/money';
import { BY_CODE, selectAccounts } from '../account-list';
import { Account } from '../account.entity';
import { isParent, onNormalSide } from '../chart';
import type { LedgerEntry } from '../ledger-entry.entity';
import { AccountConnection, AccountObjectType } from './account.types';
import { LedgerEntryType } from './transaction.types';

@Resolver(() => AccountObjectType)
export class SubAccountResolver {
  @NullableRelation(() => AccountObjectType, 'Set on a sub-account.')
  async parent(@Root() { parentCode }: Account, @Reads() reader: Reader): Promise<Account | undefined> {
    return parentCode === null ? undefined : reader.findBy(Account, 'code', parentCode);
  }

  @Relation(() => AccountConnection, 'By code, archived ones included.')
  async subAccounts(
    @Root() account: Account,
    @Paged() args: PageArgs,
    @Reads() reader: Reader,
  ): Promise<Page<Account>> {
    // All accounts that have none share one query.
    const page = isParent(account)
      ? await reader.page(BY_CODE, args, await selectAccounts(reader, { parentCode: account.code }))
      : await reader.pageUnder(account.code, BY_CODE, args, 'false');
    return { ...page, totalCount: () => Promise.resolve(account.subAccountCount) };
  }
}

@Resolver(() => LedgerEntryType)
export class SubAccountEntryResolver {
  @NullableRelation(() => MoneyType, "As `balanceAfterPosting`, for the account's parent. Null if it has none.")
  async parentBalanceAfterPosting(@Root() entry: LedgerEntry, @Reads() reader: Reader): Promise<Money | null> {
    const { parentCode, parentRunningTotal, currency } = entry;
    if (parentCode === null) return null;
    const parent = present(await reader.findBy(Account, 'code', parentCode));
    return money(onNormalSide(parent, BigInt(present(parentRunningTotal))), currency);
  }
}
