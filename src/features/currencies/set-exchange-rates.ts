import { pluck } from '../../platform/values/collections';
import { Refusal } from '../../platform/values/refusal';
import type { Operation } from '../../platform/writer/operation';
import { SetExchangeRatesInput } from './api/rate.types';

export const setExchangeRates: Operation<SetExchangeRatesInput, { changed: number }> = {
  name: 'setExchangeRates',
  input: SetExchangeRatesInput,
  returns: {},

  async decide({ tenant, transaction }, { rates }) {
    const own = rates.findIndex(({ currency }) => currency === tenant.currency);
    if (own >= 0) {
      const message = `${tenant.currency} is the tenant's own currency. Give how much of another one ${tenant.currency} 1 buys.`;
      throw new Refusal('INVALID_INPUT', ['rates', own, 'currency'], message);
    }
    const changed = await transaction.query(
      `INSERT INTO exchange_rates AS stored (tenant_id, currency, effective_on, rate, source)
       SELECT $1, *, 'MANUAL' FROM unnest($2::text[], $3::date[], $4::numeric[])
       ON CONFLICT (tenant_id, currency, effective_on) DO UPDATE SET rate = excluded.rate, source = excluded.source
       WHERE stored.rate <> excluded.rate RETURNING true`,
      [tenant.id, pluck(rates, 'currency'), pluck(rates, 'on'), pluck(rates, 'rate')],
    );
    return { changed: changed.length };
  },
};
