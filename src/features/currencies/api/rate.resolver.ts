import { Arg, Args, Resolver } from 'type-graphql';
import { type Listing, type Page, whereGiven } from '../../../platform/database/paging';
import type { Transaction } from '../../../platform/database/transaction';
import { PageArgs, Paged } from '../../../platform/graphql/connection';
import { mutationsFor } from '../../../platform/graphql/mutation';
import type { Reader } from '../../../platform/graphql/reader';
import { QueryFor, Reads } from '../../../platform/graphql/resolvers';
import { CurrencyScalar, DateScalar, DecimalScalar } from '../../../platform/graphql/scalars';
import { CURRENCIES, type Currency } from '../../../platform/values/currency';
import type { Day } from '../../../platform/values/dates';
import { type Decimal, ONE } from '../../../platform/values/decimal';
import { ExchangeRate } from '../exchange-rate.entity';
import { importExchangeRates } from '../import-exchange-rates';
import { type CurrencyDay, hasRates, loadRates } from '../load-rates';
import { MAX_RATE_AGE_DAYS } from '../rates';
import { removeExchangeRates } from '../remove-exchange-rates';
import { setExchangeRates } from '../set-exchange-rates';
import { ExchangeRateConnection, ExchangeRateFilter, ExchangeRatesPayload, ExchangeRateType } from './rate.types';

const LATEST_FIRST: Listing<ExchangeRate> = { entity: ExchangeRate, keys: ['on', 'currency'], direction: 'DESC' };

@Resolver()
export class ExchangeRateResolver {
  @QueryFor(
    'READER',
    () => DecimalScalar,
    `The rate that applies on that day: the latest on or before it, at most ${MAX_RATE_AGE_DAYS} days old. Null if there is none.`,
    { nullable: true },
  )
  async exchangeRate(
    @Arg('currency', () => CurrencyScalar, { description: "The tenant's own has the rate 1." }) currency: Currency,
    @Arg('on', () => DateScalar, { description: 'The day.' }) on: Day,
    @Reads() reader: Reader,
  ): Promise<Decimal | undefined> {
    return currency === (await reader.tenant()).currency ? ONE : reader.load(applyingRates, { currency, on });
  }

  @QueryFor(
    'READER',
    () => [ExchangeRateType],
    'The rate that applies on a day to each currency that has one, by code.',
  )
  async exchangeRatesOn(
    @Arg('on', () => DateScalar, { nullable: true, description: 'Defaults to today.' }) requested: Day | null,
    @Reads() reader: Reader,
  ): Promise<ExchangeRate[]> {
    const on = requested ?? (await reader.today());
    const wanted = CURRENCIES.map((currency) => ({ currency, on }));
    const rates = await loadRates(await reader.transaction(), wanted);
    return CURRENCIES.flatMap((currency) => rates.find(currency, on) ?? []);
  }

  @QueryFor('READER', () => Boolean, 'Whether the tenant has any rate, and so converts the tax of foreign invoices.')
  async hasExchangeRates(@Reads() reader: Reader): Promise<boolean> {
    return hasRates(await reader.transaction());
  }

  @QueryFor('READER', () => ExchangeRateConnection, 'The stored exchange rates, latest day first.')
  exchangeRates(
    @Args(() => ExchangeRateFilter) { currency, from, through }: ExchangeRateFilter,
    @Paged() args: PageArgs,
    @Reads() reader: Reader,
  ): Promise<Page<ExchangeRate>> {
    const filter = { 'item.currency = ?': currency, 'item.on >= ?': from, 'item.on <= ?': through };
    return reader.page(LATEST_FIRST, args, whereGiven(filter));
  }
}

async function applyingRates(
  transaction: Transaction,
  wanted: readonly CurrencyDay[],
): Promise<(Decimal | undefined)[]> {
  const rates = await loadRates(transaction, wanted);
  return wanted.map(({ currency, on }) => rates.find(currency, on)?.rate);
}

export const rateMutations = mutationsFor('WRITER', ExchangeRatesPayload, [
  [setExchangeRates, 'Adds exchange rates, or changes those of the same currency and day.'],
  [removeExchangeRates, 'Removes the exchange rates of some days. Tax that was converted by them stays as it is.'],
  [
    importExchangeRates,
    "Stores the ECB's reference rates, crossed through the euro if the tenant has another currency.",
  ],
]);
