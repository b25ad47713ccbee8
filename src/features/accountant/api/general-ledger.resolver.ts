import { Args, Resolver, Root } from 'type-graphql';
import type { Reader } from '../../../platform/graphql/reader';
import { NullableRelation, Reads, ReportFor } from '../../../platform/graphql/resolvers';
import { LedgerEntryType } from '../../ledger/api/transaction.types';
import type { LedgerEntry } from '../../ledger/ledger-entry.entity';
import { DaysArgs } from '../../reports/api/period.args';
import { type Converted, convertEntries } from '../converted-entries';
import { generalLedger, type LedgerSection } from '../general-ledger';
import { ConvertedEntry, GeneralLedgerSection } from './general-ledger.types';

@Resolver(() => LedgerEntryType)
export class GeneralLedgerResolver {
  @ReportFor(
    'READER',
    () => [GeneralLedgerSection],
    "Each account and currency with a balance or an entry in the period, by the firm's own numbers and then by code.",
  )
  async generalLedger(
    @Args(() => DaysArgs) { from, through }: DaysArgs,
    @Reads() reader: Reader,
  ): Promise<LedgerSection[]> {
    return generalLedger(await reader.transaction(), (await reader.tenant()).currency, { from, through });
  }

  @NullableRelation(
    () => ConvertedEntry,
    "In the tenant's currency. Null if it is in that already, or no rate applies.",
  )
  async converted(@Root() entry: LedgerEntry, @Reads() reader: Reader): Promise<Converted | null> {
    return entry.currency === (await reader.tenant()).currency ? null : reader.load(convertEntries, entry);
  }
}
