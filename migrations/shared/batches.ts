/**
 * A statement's new rows as one `batch` of arrays, so that one query checks those of all its tenants. Citus cannot join
 * the rows themselves to a sharded table, and must be told the tenant. So a shard, whose name is not the table's, gets a
 * batch for each tenant.
 */
export function inArrays(table: string, columns: string[], rows: string): string {
  const arrays = ['tenant_id', ...columns].map((column) => `array_agg(${column}) AS ${column}`);
  return `
    SELECT CASE WHEN TG_TABLE_NAME <> '${table}' THEN tenant_id::text END AS only_tenant, ${arrays.join(', ')}
    FROM ${rows} AS item GROUP BY 1`;
}

/** The rows of a `batch` again, each as an `item`. */
export function unnested(columns: string[]): string {
  const all = ['tenant_id', ...columns];
  return `unnest(${all.map((column) => `batch.${column}`).join(', ')}) AS item (${all.join(', ')})`;
}

// Under row-level security, a comparison with coalesce() cannot use an index.
export const OF_TENANT =
  'tenant_id = CASE WHEN batch.only_tenant IS NULL THEN item.tenant_id ELSE batch.only_tenant END';

/** Of an `item` that has a `transaction_sequence`. */
export const LACKS_TRANSACTION = `
  (SELECT true FROM ledger_transactions WHERE ${OF_TENANT} AND sequence = item.transaction_sequence) IS NULL`;
