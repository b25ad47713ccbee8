import { CURRENCIES } from '../../platform/values/currency';
import { addDays, type Day, latest } from '../../platform/values/dates';
import { Refusal } from '../../platform/values/refusal';
import type { Operation } from '../../platform/writer/operation';
import { RemoveExchangeRatesInput } from './api/rate.types';
import type { DatedRate } from './exchange-rate.entity';
import { findRatesFor } from './load-rates';
import { acceptChanges, lockRates, type StoredChanges } from './rate-changes';
import { MAX_RATE_AGE_DAYS, Rates } from './rates';

export const removeExchangeRates: Operation<RemoveExchangeRatesInput, { changed: number }, StoredChanges> = {
  name: 'removeExchangeRates',
  input: RemoveExchangeRatesInput,
  returns: {},

  check({ from, through }) {
    if (through < from) throw new Refusal('INVALID_INPUT', ['through'], `through must not be before ${from}.`);
  },

  async prepare(transaction, { currency: named, from, through }) {
    const tenant = await lockRates(transaction);
    const currencies = named ? [named] : CURRENCIES;
    const last = latest(through, addDays(from, MAX_RATE_AGE_DAYS));
    const stored = await findRatesFor(
      transaction,
      currencies.map((currency) => ({ currency, from, through: last })),
    );
    await transaction.query(
      'DELETE FROM exchange_rates WHERE tenant_id = $1 AND currency = ANY ($2) AND effective_on BETWEEN $3 AND $4',
      [tenant.id, currencies, from, through],
    );
    const isRemoved = ({ on }: DatedRate): boolean => on >= from && on <= through;
    const [before, after] = [new Rates(stored), new Rates(stored.filter((rate) => !isRemoved(rate)))];
    const changes = stored.filter(isRemoved).map((removed) => {
      const { currency, on, rate } = removed;
      return { currency, on, old: rate, new: null, altersFrom: firstAlteredDay(removed, before, after) };
    });
    return { currency: tenant.currency, source: 'MANUAL', changes };
  },

  decide: (books, _input, stored) => acceptChanges(books, stored, () => ['from']),
};

/** An earlier rate of the same value stands in for a removed one, but only until it is too old. */
function firstAlteredDay(removed: DatedRate, before: Rates, after: Rates): Day | undefined {
  const { currency, on, rate } = removed;
  const earlier = after.find(currency, on);
  if (earlier?.rate !== rate) return on;
  const lapsesOn = addDays(earlier.on, MAX_RATE_AGE_DAYS + 1);
  return before.find(currency, lapsesOn) === removed ? lapsesOn : undefined;
}
