import { Arg, Resolver } from 'type-graphql';
import type { Transaction } from '../../../platform/database/transaction';
import { mutationsFor } from '../../../platform/graphql/mutation';
import type { Reader } from '../../../platform/graphql/reader';
import { QueryFor, Reads } from '../../../platform/graphql/resolvers';
import { CurrencyScalar, DateScalar, DecimalScalar } from '../../../platform/graphql/scalars';
import type { Currency } from '../../../platform/values/currency';
import type { Day } from '../../../platform/values/dates';
import { type Decimal, ONE } from '../../../platform/values/decimal';
import { type CurrencyDay, loadRates } from '../load-rates';
import { MAX_RATE_AGE_DAYS } from '../rates';
import { setExchangeRates } from '../set-exchange-rates';
import { ExchangeRatesPayload } from './rate.types';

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
]);
