import type { GivenColumn, PairedStatement } from '../../platform/database/paired';
import { plannedApart } from '../../platform/database/planner';
import type { Transaction } from '../../platform/database/transaction';
import { getOrCreate, indexBy, pluck } from '../../platform/values/collections';
import type { Currency } from '../../platform/values/currency';
import type { Day } from '../../platform/values/dates';
import type { Decimal } from '../../platform/values/decimal';
import type { DatedRate, ExchangeRate } from './exchange-rate.entity';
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
export function loadRatesBetween(
  transaction: Transaction,
  currencies: readonly Currency[],
  from: Day,
  through: Day,
): Promise<Rates> {
  const spans = [...new Set(currencies)].map((currency) => ({ currency, from, through }));
  return loadRatesFor(transaction, spans);
}

/** `findRatesFor`, to convert by. A span's rates travel as one text, which is read several times as fast as rows. */
export async function loadRatesFor(transaction: Transaction, spans: readonly CurrencyDays[]): Promise<Rates> {
  const statement = { columns: columnsOf(spans), sql: spanTextSql };
  const rows = spans.length > 0 ? await transaction.paired<{ currency: Currency; rates: string }>(statement) : [];
  const rates: DatedRate[] = [];
  for (const { currency, rates: text } of rows) {
    for (const each of text.split(','))
      rates.push({ currency, on: each.slice(0, 10) as Day, rate: each.slice(10) as Decimal });
  }
  return new Rates(rates);
}

/** Those dated in each span, or early enough to apply in it. */
export async function findRatesFor(transaction: Transaction, spans: readonly CurrencyDays[]): Promise<ExchangeRate[]> {
  return spans.length > 0 ? transaction.paired<ExchangeRate>({ columns: columnsOf(spans), sql: spanSql }) : [];
}

function columnsOf(spans: readonly CurrencyDays[]): GivenColumn[] {
  return [
    { name: 'currency', type: 'identifier', values: pluck(spans, 'currency') },
    { name: 'first_day', type: 'date', values: pluck(spans, 'from') },
    { name: 'last_day', type: 'date', values: pluck(spans, 'through') },
  ];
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
function ratesOfSpan(tenant: string): string {
  return `exchange_rates WHERE tenant_id = ${tenant} AND currency = given.currency
    AND effective_on BETWEEN (SELECT given.first_day - ${MAX_RATE_AGE_DAYS}) AND given.last_day`;
}

function spanSql(given: string, tenant: string): string {
  return `SELECT found.* FROM ${given}, LATERAL ${plannedApart(`SELECT ${RATE} FROM ${ratesOfSpan(tenant)}`)} AS found`;
}

function spanTextSql(given: string, tenant: string): string {
  return `
    SELECT ${tenant} AS "tenantId", given.currency, rates FROM ${given}, LATERAL (
      SELECT string_agg(effective_on::text || rate, ',') AS rates FROM ${ratesOfSpan(tenant)}
    ) AS found WHERE rates IS NOT NULL`;
}

function anySql(given: string, tenant: string): string {
  return `
    SELECT found.* FROM ${given}, LATERAL (
      SELECT tenant_id AS "tenantId" FROM exchange_rates WHERE tenant_id = ${tenant}
      ORDER BY currency, effective_on LIMIT 1
    ) AS found`;
}
