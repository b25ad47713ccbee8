import { Args, Resolver, Root } from 'type-graphql';
import type { Reader } from '../../../platform/graphql/reader';
import { NullableRelation, Reads, ReportFor } from '../../../platform/graphql/resolvers';
import type { Currency } from '../../../platform/values/currency';
import { abs } from '../../../platform/values/decimal';
import { convert } from '../../currencies/convert';
import { LedgerEntryType } from '../../ledger/api/transaction.types';
import type { LedgerEntry } from '../../ledger/ledger-entry.entity';
import { DaysArgs } from '../../reports/api/period.args';
import { type EntryRate, ratesOfEntries } from '../entry-rates';
import { generalLedger, type LedgerSection } from '../general-ledger';
import { ConvertedEntry, GeneralLedgerSection } from './general-ledger.types';

type Converted = EntryRate & { currency: Currency; amount: bigint };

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
  async converted(@Root() entry: LedgerEntry, @Reads() reader: Reader): Promise<Converted | undefined> {
    const { amount, currency, effectiveOn, transactionSequence } = entry;
    const into = (await reader.tenant()).currency;
    if (currency === into) return undefined;
    const found = await reader.load(ratesOfEntries, { currency, effectiveOn, sequence: String(transactionSequence) });
    return found && { ...found, currency: into, amount: convert(abs(amount), currency, into, found.rate) };
  }
}
