import type { PairedStatement } from '../../platform/database/paired';
import { plannedApart } from '../../platform/database/planner';
import type { Transaction } from '../../platform/database/transaction';
import { getOrCreate, indexBy, pluck } from '../../platform/values/collections';
import type { Currency } from '../../platform/values/currency';
import type { Day } from '../../platform/values/dates';
import type { ExchangeRate } from './exchange-rate.entity';
import { MAX_RATE_AGE_DAYS, Rates } from './rates';

export interface CurrencyDay {
  currency: Currency;
  on: Day;
}

/** Both days are included. */
export interface CurrencyDays {
  currency: Currency;
  from: Day;
  through: Day;
}

const RATE = 'tenant_id AS "tenantId", currency, effective_on AS "on", rate, source';

/** The rates that apply to these currencies on these days, in one statement. */
export async function loadRates(
  transaction: Transaction,
  wanted: readonly CurrencyDay[],
): Promise<Rates<ExchangeRate>> {
  const pairs = [...indexBy(wanted, ({ currency, on }) => currency + on).values()];
  if (pairs.length === 0) return new Rates<ExchangeRate>([]);
  const columns = [
    { name: 'currency', type: 'identifier', values: pluck(pairs, 'currency') },
    { name: 'day', type: 'date', values: pluck(pairs, 'on') },
  ];
  return new Rates(await transaction.paired<ExchangeRate>({ columns, sql: latestSql }));
}

/** The rates that apply to these currencies on any day of a period, in one statement. */
export async function loadRatesBetween(
  transaction: Transaction,
  currencies: readonly Currency[],
  from: Day,
  through: Day,
): Promise<Rates> {
  const spans = [...new Set(currencies)].map((currency) => ({ currency, from, through }));
  return new Rates(await findRatesFor(transaction, spans));
}

/** Those dated in each span, or early enough to apply in it. */
export async function findRatesFor(transaction: Transaction, spans: readonly CurrencyDays[]): Promise<ExchangeRate[]> {
  if (spans.length === 0) return [];
  const columns = [
    { name: 'currency', type: 'identifier', values: pluck(spans, 'currency') },
    { name: 'first_day', type: 'date', values: pluck(spans, 'from') },
    { name: 'last_day', type: 'date', values: pluck(spans, 'through') },
  ];
  return transaction.paired<ExchangeRate>({ columns, sql: spanSql });
}

/** From each currency's first day to its last. */
export function spansOf(days: readonly CurrencyDay[]): CurrencyDays[] {
  const spans = new Map<Currency, CurrencyDays>();
  for (const { currency, on } of days) {
    const span = getOrCreate(spans, currency, () => ({ currency, from: on, through: on }));
    if (on < span.from) span.from = on;
    if (on > span.through) span.through = on;
  }
  return [...spans.values()];
}

export async function hasRates(transaction: Transaction): Promise<boolean> {
  const statement: PairedStatement = { columns: [{ name: 'once', type: 'boolean', values: [true] }], sql: anySql };
  return (await transaction.paired(statement)).length > 0;
}

function latestSql(given: string, tenant: string): string {
  return `
    SELECT found.* FROM ${given}, LATERAL (
      SELECT ${RATE} FROM exchange_rates
      WHERE tenant_id = ${tenant} AND currency = given.currency AND effective_on <= given.day
      ORDER BY effective_on DESC LIMIT 1
    ) AS found`;
}

// Under row-level security an index takes no expression, so a subquery works out the first day.
function spanSql(given: string, tenant: string): string {
  const found = plannedApart(`
    SELECT ${RATE} FROM exchange_rates
    WHERE tenant_id = ${tenant} AND currency = given.currency
      AND effective_on BETWEEN (SELECT given.first_day - ${MAX_RATE_AGE_DAYS}) AND given.last_day`);
  return `SELECT found.* FROM ${given}, LATERAL ${found} AS found`;
}

function anySql(given: string, tenant: string): string {
  return `
    SELECT found.* FROM ${given}, LATERAL (
      SELECT tenant_id AS "tenantId" FROM exchange_rates WHERE tenant_id = ${tenant}
      ORDER BY currency, effective_on LIMIT 1
    ) AS found`;
}
