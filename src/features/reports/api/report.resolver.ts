import { Arg, Args, Resolver } from 'type-graphql';
import type { Reader } from '../../../platform/graphql/reader';
import { QueryFor, Reads, ReportFor } from '../../../platform/graphql/resolvers';
import { CurrencyScalar } from '../../../platform/graphql/scalars';
import type { Currency } from '../../../platform/values/currency';
import { currenciesInUse } from '../../ledger/currencies-in-use';
import { type InvoicedAndCollected, invoicedAndCollected, MAX_PERIODS } from '../invoiced-and-collected';
import type { Interval } from '../period';
import { type TaxReport, taxReport } from '../tax-report';
import { ConsolidatedArg, scopeOf } from './consolidated.args';
import { PeriodArgs, periodOf } from './period.args';
import { IntervalEnum, InvoicedAndCollectedType, TaxReportType } from './report.types';

@Resolver()
export class ReportResolver {
  @ReportFor(
    'READER',
    () => TaxReportType,
    'Tax by category and rate over a period. A document counts in the currency in which its tax is owed.',
  )
  async taxReport(
    @Args(() => PeriodArgs) { from, through, currency }: PeriodArgs,
    @ConsolidatedArg() consolidated: boolean | null,
    @Reads() reader: Reader,
  ): Promise<TaxReport> {
    return taxReport(await reader.transaction(), { from, through, ...(await scopeOf(reader, currency, consolidated)) });
  }

  @ReportFor(
    'READER',
    () => [InvoicedAndCollectedType],
    `Invoiced against collected, oldest period first and empty ones included. At most ${MAX_PERIODS} periods.`,
  )
  async invoicedAndCollected(
    @Args(() => PeriodArgs) args: PeriodArgs,
    @Arg('interval', () => IntervalEnum, {
      defaultValue: 'MONTH',
      description: 'The first and last periods are cut to `from` and `through`.',
    })
    interval: Interval,
    @ConsolidatedArg() consolidated: boolean | null,
    @Reads() reader: Reader,
  ): Promise<InvoicedAndCollected[]> {
    const { isConsolidated } = await scopeOf(reader, args.currency, consolidated);
    return invoicedAndCollected(await reader.transaction(), await periodOf(args, reader), interval, isConsolidated);
  }

  @QueryFor(
    'READER',
    () => [CurrencyScalar],
    "The currencies to report in: the tenant's own, then every other that the ledger has entries in.",
  )
  async currencies(@Reads() reader: Reader): Promise<Currency[]> {
    return currenciesInUse(await reader.transaction(), (await reader.tenant()).currency);
  }
}
