import { Arg, Args, Int, Resolver, Root } from 'type-graphql';
import { MoneyType } from '../../../platform/graphql/money';
import type { Reader } from '../../../platform/graphql/reader';
import { AsOfArg, CurrencyArg, Reads, Relation, ReportFor } from '../../../platform/graphql/resolvers';
import { present } from '../../../platform/values/collections';
import type { Currency } from '../../../platform/values/currency';
import type { Day } from '../../../platform/values/dates';
import { type Money, money } from '../../../platform/values/money';
import { TrialBalanceType } from '../../ledger/api/account.types';
import { type TrialBalance, trialBalance } from '../../ledger/trial-balance';
import { type BalanceSheet, balanceSheet } from '../balance-sheet';
import { consolidatedTrialBalance } from '../consolidated-trial-balance';
import { comparedPeriods, type IncomeStatement, incomeStatements, MAX_STATEMENTS } from '../income-statement';
import type { Interval } from '../period';
import { ConsolidatedArg, dayScopeOf, scopeOf } from './consolidated.args';
import { PeriodArgs, periodOf } from './period.args';
import { BalanceSheetType, IncomeStatementType, IntervalEnum } from './report.types';

@Resolver(() => BalanceSheetType)
export class FinancialStatementsResolver {
  @ReportFor('READER', () => IncomeStatementType, 'Revenue and expenses over a period, without closing entries.')
  async incomeStatement(
    @Args(() => PeriodArgs) args: PeriodArgs,
    @ConsolidatedArg() consolidated: boolean | null,
    @Reads() reader: Reader,
  ): Promise<IncomeStatement> {
    return present((await this.incomeStatements(args, null, null, consolidated, reader))[0]);
  }

  @ReportFor(
    'READER',
    () => [IncomeStatementType],
    `Up to ${MAX_STATEMENTS} income statements to compare, read in one pass. The earliest year comes first.`,
  )
  async incomeStatements(
    @Args(() => PeriodArgs) args: PeriodArgs,
    @Arg('interval', () => IntervalEnum, {
      nullable: true,
      description: 'One for each of these, cut to `from` and `through`. Left out: one for the whole period.',
    })
    interval: Interval | null,
    @Arg('earlierYears', () => Int, { nullable: true, description: 'Adds the same days of this many earlier years.' })
    earlierYears: number | null,
    @ConsolidatedArg() consolidated: boolean | null,
    @Reads() reader: Reader,
  ): Promise<IncomeStatement[]> {
    const periods = comparedPeriods(await periodOf(args, reader), interval, earlierYears ?? 0);
    return incomeStatements(await reader.transaction(), await scopeOf(reader, args.currency, consolidated), periods);
  }

  @ReportFor('READER', () => BalanceSheetType, 'Assets, liabilities and equity on a day.')
  async balanceSheet(
    @CurrencyArg() currency: Currency | null,
    @AsOfArg() asOf: Day | null,
    @ConsolidatedArg() consolidated: boolean | null,
    @Reads() reader: Reader,
  ): Promise<BalanceSheet> {
    const scope = await dayScopeOf(reader, currency, consolidated, asOf);
    return balanceSheet(await reader.transaction(), scope, (await reader.tenant()).yearStartMonth);
  }

  @ReportFor(
    'READER',
    () => TrialBalanceType,
    "Every account's balance. Consolidated, the row of currency-exchange holds the exchange gain.",
  )
  async trialBalance(
    @CurrencyArg() currency: Currency | null,
    @AsOfArg() asOf: Day | null,
    @ConsolidatedArg() consolidated: boolean | null,
    @Reads() reader: Reader,
  ): Promise<TrialBalance> {
    const transaction = await reader.transaction();
    if (!consolidated) return trialBalance(transaction, await reader.currency(currency), asOf);
    return consolidatedTrialBalance(transaction, await dayScopeOf(reader, currency, consolidated, asOf));
  }

  @Relation(() => MoneyType, 'The part of `earningsToDate` from earlier financial years.')
  async retainedEarnings(@Root() sheet: BalanceSheet): Promise<Money> {
    return money(await sheet.retainedEarnings(), sheet.currency);
  }

  @Relation(() => MoneyType, "The rest of `earningsToDate`: this financial year's net income, until that is closed.")
  async currentYearEarnings(@Root() sheet: BalanceSheet): Promise<Money> {
    return money(sheet.earningsToDate - (await sheet.retainedEarnings()), sheet.currency);
  }
}
