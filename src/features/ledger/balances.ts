import { queryWithGenericPlan } from '../../platform/database/planner';
import type { Transaction } from '../../platform/database/transaction';
import { groupBy, indexBy, pluck, present } from '../../platform/values/collections';
import type { Currency } from '../../platform/values/currency';
import { addDays, type Day } from '../../platform/values/dates';
import { POSTED_IN } from './currencies-in-use';
import { lastEntry, TOP_LEVEL_CODE } from './ledger-entry.entity';
import { UNSUMMED_ENTRIES } from './period-totals';
import { subAccountNetDebits } from './sub-account-days';

export interface BalanceQuery {
  accountCode: string;
  currency: Currency;
  /** Left out: every entry. */
  asOf?: Day | null;
}

interface NetDebit {
  code: string;
  amount: string | null;
}

/** SQL for the present debits less credits of an account of tenant $1. Null if it has no entry in that currency. */
function lastTotal(code: string, currency: string): string {
  return `coalesce(
    (SELECT running_total FROM ${lastEntry('account_code', code, currency, '$1')}),
    (SELECT parent_running_total FROM ${lastEntry('parent_code', code, currency, '$1')}))`;
}

const LAST_RUNNING_TOTALS = `SELECT code, ${lastTotal('code', '$2')} AS amount FROM unnest($3::text[]) AS code`;

const LAST_TOTALS_IN_ALL_CURRENCIES = `
  SELECT wanted AS code, used.code AS currency, ${lastTotal('wanted', 'used.code')} AS amount
  FROM unnest($2::text[]) AS wanted, (${POSTED_IN}) AS used`;

const TOTALS = 'period_totals WHERE tenant_id = $1 AND currency = $2 AND account_code BETWEEN $3 AND $4';

/** The present debits less credits of these accounts, for each currency in which they have entries. */
export async function lastTotalsOf(
  transaction: Transaction,
  codes: readonly string[],
): Promise<{ code: string; currency: Currency; netDebit: bigint }[]> {
  if (codes.length === 0) return [];
  const values = [transaction.tenantId, codes];
  const rows = await queryWithGenericPlan<NetDebit & { currency: Currency }>(
    transaction,
    LAST_TOTALS_IN_ALL_CURRENCIES,
    values,
  );
  return rows.flatMap(({ amount, ...row }) => (amount === null ? [] : { ...row, netDebit: BigInt(amount) }));
}

/** Debits less credits for each account, in order. Without a day, of every entry. With one, it knows no sub-accounts. */
export async function netDebitsOf(
  transaction: Transaction,
  codes: readonly string[],
  currency: Currency,
  asOf?: Day | null,
): Promise<bigint[]> {
  if (asOf) return present((await netDebitsOnDays(transaction, codes, currency, [asOf]))[0]);
  const values = [transaction.tenantId, currency, codes];
  const rows = await queryWithGenericPlan<NetDebit>(transaction, LAST_RUNNING_TOTALS, values);
  const byCode = indexBy(rows, ({ code }) => code);
  return codes.map((code) => BigInt(byCode.get(code)?.amount ?? 0));
}

/** `netDebitsOf` for each of several days. The totals are read once for all of them. */
export async function netDebitsOnDays(
  transaction: Transaction,
  codes: readonly string[],
  currency: Currency,
  days: readonly Day[],
): Promise<bigint[][]> {
  const values = [transaction.tenantId, currency, ...firstAndLast(codes)];
  const sql = totalsThrough(days, (day) => `$${values.push(day)}::date`);
  const rows = await queryWithGenericPlan<{ code: string; amounts: string }>(transaction, sql, values);
  const byCode = new Map(rows.map(({ code, amounts }) => [code, amounts.split(' ')]));
  return days.map((_, index) => codes.map((code) => BigInt(byCode.get(code)?.[index] ?? 0)));
}

/**
 * A column for each day. It adds up earlier years, this year's whole months, the days of a month that is not over,
 * and the entries that are in none of those totals yet.
 */
function totalsThrough(days: readonly Day[], parameter: (day: string) => string): string {
  const places = days.map((day) => {
    const [month, dayOfMonth] = [Number(day.slice(5, 7)), Number(day.slice(8))];
    const endsMonth = addDays(day, 1).endsWith('-01');
    return {
      day: parameter(day),
      year: parameter(`${day.slice(0, 4)}-01-01`),
      wholeMonths: endsMonth ? month : month - 1,
      openMonth: endsMonth ? undefined : { startsOn: parameter(`${day.slice(0, 7)}-01`), dayOfMonth },
    };
  });
  const last = present(places[days.indexOf(present(days.toSorted().at(-1)))]);
  const select = (amountOf: (place: (typeof places)[number]) => string, rows: string, code = 'account_code'): string =>
    `SELECT ${code} AS account_code, ${places.map((place, index) => `${amountOf(place)} AS day_${index}`).join(', ')} FROM ${rows}`;

  const years = select(
    ({ year, wholeMonths }) =>
      `totals[CASE WHEN starts_on < ${year} THEN 12 WHEN starts_on = ${year} THEN ${wholeMonths} END]`,
    `${TOTALS} AND span = 'year' AND starts_on <= ${last.year}`,
  );
  const months = places.flatMap(({ day, openMonth }) =>
    openMonth
      ? select(
          (place) => (place.day === day ? `totals[${openMonth.dayOfMonth}]` : 'NULL::numeric'),
          `${TOTALS} AND span = 'month' AND starts_on = ${openMonth.startsOn}`,
        )
      : [],
  );
  const unsummed = select(
    ({ day }) => `CASE WHEN effective_on <= ${day} THEN amount END`,
    `${UNSUMMED_ENTRIES} AND currency = $2 AND ${TOP_LEVEL_CODE} BETWEEN $3 AND $4 AND effective_on <= ${last.day}`,
    TOP_LEVEL_CODE,
  );
  const sums = places.map((_, index) => `sum(day_${index})`).join(', ');
  return `
    SELECT account_code AS code, array_to_string(ARRAY[${sums}], ' ', '0') AS amounts
    FROM (${[years, ...months, unsummed].join(' UNION ALL ')}) AS parts GROUP BY account_code`;
}

/** Debits less credits for each query, in order. Those of one currency and day are read together. */
export async function netDebits(transaction: Transaction, queries: readonly BalanceQuery[]): Promise<bigint[]> {
  const answers = new Map<BalanceQuery, bigint | undefined>();
  const groups = groupBy(queries, ({ currency, asOf }) => currency + (asOf ?? ''));
  await Promise.all(
    [...groups.values()].map(async (group) => {
      const { currency, asOf } = present(group[0]);
      const byCode = await netDebitsByCode(transaction, pluck(group, 'accountCode'), currency, asOf);
      for (const query of group) answers.set(query, byCode.get(query.accountCode));
    }),
  );
  return queries.map((query) => present(answers.get(query)));
}

/** `netDebitsOf` for accounts of either level. */
export async function netDebitsByCode(
  transaction: Transaction,
  codes: readonly string[],
  currency: Currency,
  asOf?: Day | null,
): Promise<Map<string, bigint>> {
  const byCode = asOf ? await subAccountNetDebits(transaction, codes, currency, asOf) : new Map<string, bigint>();
  const others = codes.filter((code) => !byCode.has(code));
  const amounts = others.length > 0 ? await netDebitsOf(transaction, others, currency, asOf) : [];
  others.forEach((code, index) => byCode.set(code, present(amounts[index])));
  return byCode;
}

/** Reading all accounts between them takes a fraction of the time of a look-up for each. */
function firstAndLast(codes: readonly string[]): (string | undefined)[] {
  const sorted = codes.toSorted();
  return [sorted[0], sorted.at(-1)];
}
