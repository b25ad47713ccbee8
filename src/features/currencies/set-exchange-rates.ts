import { Refusal } from '../../platform/values/refusal';
import type { Operation } from '../../platform/writer/operation';
import { SetExchangeRatesInput } from './api/rate.types';
import type { DatedRate } from './exchange-rate.entity';
import { acceptChanges, lockRates, type StoredChanges } from './rate-changes';
import { distinctRates, proposeRates, storeRates } from './store-rates';

export const setExchangeRates: Operation<SetExchangeRatesInput, { changed: number }, StoredChanges> = {
  name: 'setExchangeRates',
  input: SetExchangeRatesInput,
  returns: {},
  check: ratesIn,

  async prepare(transaction, input) {
    const { currency } = await lockRates(transaction);
    const own = input.rates.findIndex((rate) => rate.currency === currency);
    if (own >= 0) {
      throw new Refusal(
        'INVALID_INPUT',
        ['rates', own, 'currency'],
        `${currency} is the tenant's own currency. Give how much of another one ${currency} 1 buys.`,
      );
    }
    const changes = await proposeRates(transaction, ratesIn(input));
    await storeRates(transaction, changes, 'MANUAL');
    return { currency, source: 'MANUAL', changes };
  },

  decide: (books, { rates }, stored) =>
    acceptChanges(books, stored, ({ currency, on }) => [
      'rates',
      rates.findIndex((rate) => rate.currency === currency && rate.on === on),
      'on',
    ]),
};

function ratesIn({ rates }: SetExchangeRatesInput): DatedRate[] {
  return distinctRates(rates, (message, index) => new Refusal('INVALID_INPUT', ['rates', index, 'rate'], message));
}
