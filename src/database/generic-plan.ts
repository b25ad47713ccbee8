import type { Transaction } from './transaction';

/**
 * A read that is planned without a look at its values. A tenant newer than a table's statistics seems to have
 * no rows, so a plan made for it may scan all of them by the primary key, once for every probe.
 */
export async function queryWithGenericPlan<Row>(
  transaction: Transaction,
  sql: string,
  values: unknown[],
): Promise<Row[]> {
  // Citus needs the tenant's value to find the shard.
  if (transaction.isOnCitus) return transaction.query(sql, values);
  const [, rows] = await Promise.all([
    // A bitmap scan reads a whole range where an index scan would stop at its LIMIT.
    transaction.query('SET LOCAL plan_cache_mode = force_generic_plan; SET LOCAL enable_bitmapscan = off'),
    transaction.query<Row>(sql, values),
    // Filtered lists do need their values: a rare status takes another index than a common one.
    transaction.query('SET LOCAL plan_cache_mode = auto; SET LOCAL enable_bitmapscan = on'),
  ]);
  return rows;
}
