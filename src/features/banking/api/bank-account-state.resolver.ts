import { Ctx, Int, Resolver, Root } from 'type-graphql';
import type { Transaction } from '../../../platform/database/transaction';
import type { Context } from '../../../platform/graphql/context';
import { MoneyType } from '../../../platform/graphql/money';
import type { Reader } from '../../../platform/graphql/reader';
import { Costly, NullableRelation, Reads, Relation } from '../../../platform/graphql/resolvers';
import { DateScalar } from '../../../platform/graphql/scalars';
import type { Day } from '../../../platform/values/dates';
import { type Money, money } from '../../../platform/values/money';
import type { BankAccount } from '../bank-account.entity';
import { BankHistory } from '../bank-history';
import { findProgress, type Progress } from '../importing/progress';
import { readLineCounts } from '../line-counts';
import { BankAccountType } from './bank-account.types';
import { BankGap, BankImportProgress } from './bank-import.types';

/** What a bank account's imports have brought. */
@Resolver(() => BankAccountType)
export class BankAccountStateResolver {
  @NullableRelation(() => DateScalar, 'The last day of which its statements tell. Null before the first import.')
  async importedThrough(@Root() { id }: BankAccount, @Reads() reader: Reader): Promise<Day | undefined> {
    return (await reader.load(loadHistories, id)).lastDay;
  }

  @NullableRelation(() => MoneyType, "The bank's balance on `importedThrough`. Null if no statement has stated one.")
  async bankBalance(@Root() { id, currency }: BankAccount, @Reads() reader: Reader): Promise<Money | undefined> {
    const history = await reader.load(loadHistories, id);
    const balance = history.lastDay && history.balanceOn(history.lastDay);
    return balance === undefined ? undefined : money(balance, currency);
  }

  @Relation(() => [BankGap], 'Where statements are missing, oldest first. Only stated balances can show that.')
  async gaps(@Root() { id, currency }: BankAccount, @Reads() reader: Reader): Promise<Readonly<BankGap>[]> {
    return (await reader.load(loadHistories, id)).gaps().map((gap) => ({ ...gap, currency }));
  }

  @Relation(() => Int, 'Its lines that are UNMATCHED.')
  async unmatchedLines(@Root() { id }: BankAccount, @Reads() reader: Reader): Promise<number> {
    return (await readLineCounts(reader, id)).unmatched;
  }

  @Relation(() => Int, 'Its lines for which a certain match is still being looked for. Soon after an import, 0.')
  async linesToExamine(@Root() { id }: BankAccount, @Reads() reader: Reader): Promise<number> {
    return (await readLineCounts(reader, id)).toExamine;
  }

  @NullableRelation(() => BankImportProgress, 'Set while an import stores more than 2,000 lines.')
  @Costly()
  async importProgress(@Root() { id }: BankAccount, @Ctx() context: Context): Promise<Progress | undefined> {
    return findProgress(await context.reader.transaction(), id, context.services.clock());
  }
}

function loadHistories(transaction: Transaction, ids: readonly string[]): Promise<BankHistory[]> {
  return Promise.all(ids.map((id) => BankHistory.load(transaction, id)));
}
