import type { Transaction } from '../../platform/database/transaction';
import { chunksOf, getOrCreate, pluck } from '../../platform/values/collections';
import type { DatedRate, ExchangeRate, RateSource } from './exchange-rate.entity';
import { findRatesFor, spansOf } from './load-rates';
import type { RateChange } from './rate-changes';
import { Rates } from './rates';

const ROWS_PER_STATEMENT = 10_000;

export interface Proposal extends RateChange {
  /** Of the rate that it would replace. */
  oldSource?: RateSource;
}

/** What these rates would change. No two may have the same currency and day. */
export async function proposeRates(transaction: Transaction, rates: readonly DatedRate[]): Promise<Proposal[]> {
  const before = new Rates<ExchangeRate>(await findRatesFor(transaction, spansOf(rates)));
  const proposals: Proposal[] = [];
  for (const { currency, on, rate } of rates) {
    const applying = before.find(currency, on);
    const replaced = applying?.on === on ? applying : undefined;
    if (replaced?.rate === rate) continue;
    // If no rate applies on its day, none does until the next one's. So its own day tells whether it alters any.
    const altersFrom = applying && applying.rate !== rate ? on : undefined;
    proposals.push({ currency, on, old: replaced?.rate ?? null, new: rate, altersFrom, oldSource: replaced?.source });
  }
  return proposals;
}

export async function storeRates(transaction: Transaction, changes: RateChange[], source: RateSource): Promise<void> {
  for (const part of chunksOf(changes, ROWS_PER_STATEMENT)) {
    await transaction.insertSelected({
      columns: [
        { name: 'currency', type: 'identifier', values: pluck(part, 'currency') },
        { name: 'day', type: 'date', values: pluck(part, 'on') },
        { name: 'rate', type: 'numeric', values: pluck(part, 'new') },
        { name: 'source', type: 'identifier', values: part.map(() => source) },
      ],
      sql: upsertSql,
    });
  }
}

function upsertSql(given: string, tenant: string): string {
  return `
    INSERT INTO exchange_rates (tenant_id, currency, effective_on, rate, source)
    SELECT ${tenant}, currency, day, rate, source FROM ${given}
    ON CONFLICT (tenant_id, currency, effective_on) DO UPDATE SET rate = excluded.rate, source = excluded.source`;
}

/** Each currency and day once. `conflict` is the error for one that is given two different rates. */
export function distinctRates(
  rates: readonly DatedRate[],
  conflict: (message: string, index: number) => Error,
): DatedRate[] {
  const seen = new Map<string, DatedRate>();
  rates.forEach((given, index) => {
    const { currency, on, rate } = getOrCreate(seen, given.currency + given.on, () => given);
    if (rate !== given.rate) throw conflict(`${currency} has two rates on ${on}: ${rate} and ${given.rate}.`, index);
  });
  return [...seen.values()];
}
