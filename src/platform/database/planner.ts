// Every way in which the server steers PostgreSQL's planner. The cause is nearly always the same: a table or a tenant
// can grow in seconds far beyond what the statistics say, and a plan that suits a few rows then reads all of them.
// test/planner shows what happens without each. The migrations' `isolate_tenants` tunes the statistics themselves.
import type { Transaction } from './transaction';

/** Run-time parameters, by name. */
export type PostgresSettings = Record<string, string>;
type Equality = readonly [column: string, value: string];

/** A table that seems tiny would be scanned whole. */
export const NO_TABLE_SCANS = { enable_seqscan: 'off' };

/** A bitmap scan goes through its whole range before it gives the first row, whatever the LIMIT. */
export const NO_BITMAP_SCANS = { enable_bitmapscan: 'off' };

/** A page that is sorted, and not taken from an index in order, reads all that is left. */
export const NO_SORTS = { enable_sort: 'off' };
export const SORTS_AGAIN = { enable_sort: 'on' };

/** For joins of whole tables. If one seems tiny, a nested loop takes the square of the time. */
export const NO_NESTED_LOOPS = { enable_nestloop: 'off' };
export const NESTED_LOOPS_AGAIN = { enable_nestloop: 'on' };

/**
 * Plans made without a look at the values. A tenant newer than a table's statistics seems to have no rows, so a
 * plan made for it may scan all of them by the primary key, once for every probe.
 */
export const GENERIC_PLANS = { plan_cache_mode: 'force_generic_plan' };

/** A plan that cannot avoid a forbidden step gets a huge cost, for which PostgreSQL would compile it at each run. */
export const NO_COMPILING = { jit: 'off' };

/** The few rows at the end of a large table seem many, and to start further processes takes longer than to read them. */
const ONE_PROCESS = { max_parallel_workers_per_gather: '0' };

/** Applies settings to the rest of the transaction. */
export async function planWith(transaction: Transaction, ...settings: PostgresSettings[]): Promise<void> {
  const entries = settings.flatMap((each) => Object.entries(each));
  // Citus needs the tenant's value to find the shard.
  if (transaction.abilities.isOnCitus) entries.push(['plan_cache_mode', 'auto']);
  await transaction.query(entries.map(([name, value]) => `SET LOCAL ${name} = '${value}'`).join('; '));
}

/** A read that stops at its LIMIT. */
export function queryUpToLimit<Row>(transaction: Transaction, sql: string, values: unknown[]): Promise<Row[]> {
  return queryWith(transaction, NO_BITMAP_SCANS, sql, values);
}

/** `queryUpToLimit`, in which each ORDER BY that an index has picks that index. */
export function queryAlongIndexes<Row>(transaction: Transaction, sql: string, values: unknown[]): Promise<Row[]> {
  return queryWith(transaction, { ...NO_BITMAP_SCANS, ...NO_SORTS, ...ONE_PROCESS }, sql, values);
}

/** `queryUpToLimit`, with a generic plan. */
export function queryWithGenericPlan<Row>(transaction: Transaction, sql: string, values: unknown[]): Promise<Row[]> {
  // Setting them back afterwards would take them from the rest of such a transaction.
  if (transaction.abilities.hasGenericPlans) return transaction.query(sql, values);
  return queryWith(transaction, { ...NO_BITMAP_SCANS, ...GENERIC_PLANS, ...ONE_PROCESS }, sql, values);
}

async function queryWith<Row>(
  transaction: Transaction,
  settings: PostgresSettings,
  sql: string,
  values: unknown[],
): Promise<Row[]> {
  // Citus needs the tenant's value to find the shard.
  if (transaction.abilities.isOnCitus) return transaction.query(sql, values);
  const [, rows] = await Promise.all([
    planWith(transaction, settings),
    transaction.query<Row>(sql, values),
    // Filtered lists do need their values: a rare status takes another index than a common one.
    transaction.query(
      Object.keys(settings)
        .map((name) => `SET LOCAL ${name} TO DEFAULT`)
        .join('; '),
    ),
  ]);
  return rows;
}

/**
 * The same SQL, in which the planner sees every value but the tenant's, $1. A tenant newer than the statistics seems to
 * have no rows, so any index that has the tenant seems the shortest way. Citus needs the value to find the shard.
 */
export function withTenantHidden(transaction: Transaction, sql: string): string {
  return transaction.abilities.isOnCitus ? sql : sql.replaceAll(/\$1\b/g, '(SELECT $&)');
}

/**
 * The condition for tenant $1, beside one on an id that leads an index. Otherwise a table that seems tiny is probed by the
 * tenant's part of its primary key, which reads all of the tenant's rows each time. Citus needs it plain to find the shard.
 */
export function ofTenantUnindexed(transaction: Transaction): string {
  return `${transaction.abilities.isOnCitus ? 'tenant_id' : unindexedText('tenant_id')} = $1`;
}

const PLAN_LIFETIME_MS = 2_000;

const plannedAt = new WeakMap<object, number>();

/**
 * Statements for the start of a transaction. PostgreSQL keeps the plans of prepared statements, triggers and
 * foreign keys until the next ANALYZE, however the tables grow, so no connection keeps them for long.
 */
export function discardOldPlans(connection: object): string[] {
  const now = performance.now();
  if (now - (plannedAt.get(connection) ?? -Infinity) < PLAN_LIFETIME_MS) return [];
  plannedAt.set(connection, now);
  return ['DISCARD PLANS'];
}

/** The same text, in a form that no index has. It keeps the planner off an index that only seems the shorter way. */
export function unindexedText(column: string): string {
  return `${column} || ''`;
}

/** `unindexedText` for a number or a date. */
export function unindexedNumber(column: string): string {
  return `${column} + 0`;
}

/**
 * `=` for a column that leads the ORDER BY. A plain `=` drops it from the ordering, which the primary key can then
 * supply too, by a walk through all of the tenant's rows.
 */
export function equalsInOrder(column: string, value: string): string {
  return `${column} = ANY (ARRAY[${value}])`;
}

/** `equalsInOrder` for a later column of the index. Before PostgreSQL 17, ANY keeps the order only on the first. */
export function laterEqualsInOrder(column: string, value: string): string {
  return `${column} BETWEEN ${value} AND ${value}`;
}

/**
 * Matches the first columns of a key, in a join that must probe its index for each row. With a plain `=` it may read
 * the whole table, if that seems small. Such a plan also leaves ANY on a later column out of the index's condition.
 */
export function matchesByProbe(first: Equality, ...later: Equality[]): string {
  return [equalsInOrder(...first), ...later.map((each) => laterEqualsInOrder(...each))].join(' AND ');
}

/** `>` for an id. With an upper bound, which no id reaches, the range seems short, and not a third of the table. */
export function isLaterId(column: string, value: string): string {
  return `${column} > ${value} AND ${column} < '~'`;
}

/** `isLaterId` for a sequence. Otherwise the whole of a narrower index seems cheaper than the end of the primary key. */
export function isLaterSequence(column: string, value: string): string {
  return `${column} > ${value} AND ${column} < ${2n ** 63n - 1n}`;
}

/** `IN`, with a subquery that runs first and once. As a join, it may run again for each of the tenant's rows. */
export function isAmong(column: string, sql: string): string {
  return `${column} = ANY (ARRAY(${sql}))`;
}

/** `= ANY` for a long array of texts, which is hashed once. It is no index's condition, and never becomes a join. */
export function isListed(column: string, array: string): string {
  return `(${column}::text IN (SELECT unnest(${array}))) IS TRUE`;
}

/**
 * A subquery that is planned on its own. The outer ORDER BY cannot send it along a whole index for the order,
 * and its columns are computed once, not at each mention.
 */
export function plannedApart(sql: string): string {
  return `(${sql} OFFSET 0)`;
}

/**
 * A subquery with the rows of `sql` for each value of an array, which it calls `wanted`. If a table seems small, ANY on
 * a later column of an index is left out of the index's condition.
 */
export function forEachWanted(array: string, sql: string): string {
  return `(SELECT found.* FROM unnest(${array}) AS wanted, LATERAL ${plannedApart(sql)} AS found)`;
}

interface PagedByDay {
  /** A table and a WHERE, for which an index orders the rows by `day`. */
  rows: string;
  day: string;
  /** A query for the number of lines on a day. */
  countOn: (day: string) => string;
  /** The page begins somewhere in this day. */
  from: string;
  through: string;
  limit: string;
  isBackwards: boolean;
}

/**
 * The day on which a page is full, found by hopping from day to day. Where an index orders rows by day only, a page
 * without that bound sorts the whole rest of its period.
 */
export function lastDayOfPage({ rows, day, countOn, from, through, limit, isBackwards }: PagedByDay): string {
  const [beyond, upTo, direction, last] = isBackwards ? ['<', '>=', 'DESC', 'min'] : ['>', '<=', 'ASC', 'max'];
  return `(
    WITH RECURSIVE days (day, line_count) AS (
      SELECT ${from}::date, bigint '0'
      UNION ALL
      SELECT next.day, line_count + (${countOn('next.day')})
      FROM days, LATERAL (
        SELECT ${day} AS day FROM ${rows} AND ${day} ${beyond} days.day ORDER BY ${day} ${direction} LIMIT 1
      ) AS next
      WHERE line_count < ${limit} AND next.day ${upTo} ${through}
    )
    SELECT ${last}(day) FROM days
  )`;
}
