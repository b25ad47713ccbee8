import { Arg, FieldResolver, Resolver, Root } from 'type-graphql';
import type { Listing, Page } from '../../../platform/database/paging';
import { PageArgs, Paged } from '../../../platform/graphql/connection';
import { MoneyType } from '../../../platform/graphql/money';
import { mutationsFor } from '../../../platform/graphql/mutation';
import type { Reader } from '../../../platform/graphql/reader';
import { AsOfArg, CurrencyArg, QueryFor, Reads, Relation } from '../../../platform/graphql/resolvers';
import type { Currency } from '../../../platform/values/currency';
import type { Day } from '../../../platform/values/dates';
import { type Money, money } from '../../../platform/values/money';
import { Account } from '../account.entity';
import { netDebits } from '../balances';
import { isControlAccount, onNormalSide } from '../chart';
import { createAccount } from '../create-account';
import { LedgerEntry } from '../ledger-entry.entity';
import { updateAccount } from '../update-account';
import { AccountConnection, AccountObjectType, AccountPayload } from './account.types';
import { LedgerEntryConnection } from './transaction.types';

const CHART: Listing<Account> = { entity: Account, keys: ['code'], direction: 'ASC' };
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

  @QueryFor('READER', () => AccountConnection, 'The chart of accounts, by code.')
  accounts(@Paged() args: PageArgs, @Reads() reader: Reader): Promise<Page<Account>> {
    return reader.page(CHART, args);
  }

  @FieldResolver(() => Boolean, { description: 'True if only invoices and payments may post to it.' })
  isControl(@Root() { code }: Account): boolean {
    return isControlAccount(code);
  }

  @Relation(() => MoneyType, "Derived from the entries; positive on the account's normal side.")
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

  @Relation(() => LedgerEntryConnection, 'Its entries in one currency, newest posting first.')
  async entries(
    @Root() { code }: Account,
    @Paged() args: PageArgs,
    @CurrencyArg() requested: Currency | null,
    @Reads() reader: Reader,
  ): Promise<Page<LedgerEntry>> {
    const currency = await reader.currency(requested);
    return reader.pageUnder(code, LATEST_ENTRIES, args, 'item.accountCode = parent.id AND item.currency = :currency', {
      currency,
    });
  }
}

export const accountMutations = mutationsFor('WRITER', AccountPayload, [
  [createAccount, 'Adds an account to the chart.'],
  [updateAccount, 'Renames an account, also a standard one. Reports of earlier days show the new name too.'],
]);
