// Reads accounts' entries as totals for each day whose rate they take.
import { isListed, plannedApart, queryWithGenericPlan } from '../../../platform/database/planner';
import type { Transaction } from '../../../platform/database/transaction';
import { getOrCreate, groupBy, present } from '../../../platform/values/collections';
import type { Currency } from '../../../platform/values/currency';
import { addDays, type Day } from '../../../platform/values/dates';
import type { CurrencyDay } from '../../currencies/load-rates';
import type { ClosingLine } from '../../ledger/closing-entries';
import { TOP_LEVEL_CODE } from '../../ledger/ledger-entry.entity';
import { UNSUMMED_ENTRIES } from '../../ledger/period-totals';
import { isWithin, type Span } from '../scope';
import { UNSUMMED_UNDONE_SALES } from './undone-sales';

/** One account in one currency. */
export interface RateDays {
  accountCode: string;
  currency: Currency;
  /** Debits less credits of all entries that take the day's rate, whenever they took effect. */
  totals: Map<Day, bigint>;
  /** The part of a day's total that took effect after one of the spans began or ended, oldest first. */
  undoneLater: Map<Day, { on: Day; amount: bigint }[]>;
}

interface RateDayQuery {
  codes: readonly string[];
  currencies: readonly Currency[];
  spans: readonly Span[];
  /** Those of the spans' days and all before them. They are left out. */
  closing: readonly ClosingLine[];
}

interface Row {
  accountCode: string;
  currency: Currency;
}

interface UndoneRow extends Row {
  soldOn: Day;
  undoneOn: Day;
  amount: string;
}

const ACCOUNT = 'account_code AS "accountCode", currency';
const IS_WANTED = isListed('account_code', '$3::text[]');

function inEachCurrency(sql: string): string {
  return `SELECT found.* FROM unnest($2::text[]) AS wanted, LATERAL ${plannedApart(sql)} AS found`;
}

// $4 has the first day of each span, and the day after its last. Most sales are undone between the same two of those.
const UNDONE_ACROSS_ENDS = `
  SELECT ${ACCOUNT}, sold_on AS "soldOn", min(undone_on) AS "undoneOn", sum(amount) AS amount, true AS "isSummed"
  FROM (${inEachCurrency(`
    SELECT * FROM undone_sales WHERE tenant_id = $1 AND currency = wanted AND undone_on >= $5 AND sold_on <= $6
      AND width_bucket(sold_on, $4::date[]) < width_bucket(undone_on, $4::date[]) AND ${IS_WANTED}`)}) AS undone
  GROUP BY account_code, currency, sold_on, width_bucket(undone_on, $4::date[])
  UNION ALL
  SELECT ${ACCOUNT}, sold_on, undone_on, amount, false FROM ${UNSUMMED_UNDONE_SALES} AS undone
  WHERE currency = ANY ($2) AND ${IS_WANTED}
  ORDER BY "undoneOn"`;

const OF_MONTHS = `tenant_id = $1 AND currency = wanted AND starts_on BETWEEN $4 AND $5 AND ${IS_WANTED}`;

// The totals travel as text, which is read several times as fast as rows or arrays.
const MONTHS = inEachCurrency(`
  SELECT ${ACCOUNT}, starts_on AS "startsOn", array_to_string(totals, ' ') AS totals FROM (
    SELECT account_code, currency, starts_on, totals FROM period_totals WHERE span = 'month' AND ${OF_MONTHS}
    UNION ALL
    SELECT account_code, currency, starts_on, totals FROM rate_day_shifts WHERE ${OF_MONTHS}
  ) AS months`);

const UNSUMMED_DAYS = `
  SELECT ${TOP_LEVEL_CODE} AS "accountCode", currency, effective_on AS day, sum(amount) AS amount FROM ${UNSUMMED_ENTRIES}
    AND ${isListed('currency', '$2::text[]')} AND effective_on BETWEEN $4 AND $5 AND ${isListed(TOP_LEVEL_CODE, '$3::text[]')}
  GROUP BY 1, 2, 3`;

/** The totals are right for the spans' days, and for the earlier days whose sales were undone in a span. */
export async function readRateDays(transaction: Transaction, query: RateDayQuery): Promise<RateDays[]> {
  const { codes, currencies, spans, closing } = query;
  if (codes.length === 0 || currencies.length === 0) return [];
  const read = <Found>(sql: string, ...values: unknown[]): Promise<Found[]> =>
    queryWithGenericPlan(transaction, sql, [transaction.tenantId, currencies, codes, ...values]);
  const accounts = new Map<string, RateDays>();
  const of = ({ accountCode, currency }: Row): RateDays =>
    getOrCreate(accounts, currency + accountCode, () => ({
      accountCode,
      currency,
      totals: new Map(),
      undoneLater: new Map(),
    }));
  const add = ({ totals }: RateDays, day: Day, amount: bigint): void => {
    const total = totals.get(day);
    totals.set(day, total ? total + amount : amount);
  };

  const last = spans.reduce((day, { through }) => (through > day ? through : day), present(spans[0]).through);
  const ends = endsOf(spans);
  const undone = await read<UndoneRow & { isSummed: boolean }>(UNDONE_ACROSS_ENDS, ends, ends[0], last);
  let first = spans.every(({ from }) => from) ? ends[0] : undefined;
  for (const row of undone) {
    const [account, amount] = [of(row), BigInt(row.amount)];
    getOrCreate(account.undoneLater, row.soldOn, () => []).push({ on: row.undoneOn, amount });
    if (first && row.soldOn < first && spans.some((span) => isWithin(span, row.undoneOn))) first = row.soldOn;
    // The day needs a total even if its entries cancel out, since that may be only by what is undone later.
    add(account, row.soldOn, row.isSummed ? 0n : amount);
    if (!row.isSummed) add(account, row.undoneOn, -amount);
  }

  const days = [first ? `${first.slice(0, 7)}-01` : '-infinity', last];
  const [months, unsummed] = await Promise.all([
    read<Row & { startsOn: Day; totals: string }>(MONTHS, ...days),
    read<Row & { day: Day; amount: string }>(UNSUMMED_DAYS, ...days),
  ]);
  const calendar = new Map<Day, Day[]>();
  for (const row of months) {
    const [account, month] = [of(row), getOrCreate(calendar, row.startsOn, () => daysOfMonth(row.startsOn))];
    let before = 0n;
    row.totals.split(' ').forEach((digits, index) => {
      const total = BigInt(digits);
      if (total !== before) add(account, present(month[index]), total - before);
      before = total;
    });
  }
  for (const row of unsummed) add(of(row), row.day, BigInt(row.amount));
  for (const line of closing) {
    const account = accounts.get(line.currency + line.accountCode);
    if (account) add(account, line.effectiveOn, -line.amount);
  }
  return [...accounts.values()];
}

/** Each currency's days, once for all of its accounts. */
export function daysOf(accounts: readonly RateDays[]): CurrencyDay[] {
  return [...groupBy(accounts, ({ currency }) => currency)].flatMap(([currency, ofCurrency]) => {
    const days = new Set<Day>();
    for (const { totals } of ofCurrency) for (const day of totals.keys()) days.add(day);
    return Array.from(days, (on) => ({ currency, on }));
  });
}

/** As many as its totals have. */
function daysOfMonth(first: Day): Day[] {
  return Array.from({ length: 31 }, (_, index) => (first.slice(0, 8) + String(index + 1).padStart(2, '0')) as Day);
}

/** In order. The last day of the calendar has no next one, and nothing is dated after it. */
function endsOf(spans: readonly Span[]): Day[] {
  const ends = spans.flatMap(({ from, through }) => [from, through < '9999-12-31' ? addDays(through, 1) : through]);
  return [...new Set(ends.filter((day) => day !== undefined))].sort();
}
