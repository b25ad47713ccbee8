import type { Transaction } from '../../platform/database/transaction';
import { indexBy } from '../../platform/values/collections';

export interface LineCounts {
  unmatched: number;
  toExamine: number;
}

export function countLinesOfAccounts(transaction: Transaction, ids: readonly string[]): Promise<LineCounts[]> {
  return countBy(transaction, 'bank_account_id', ids);
}

export function countLinesOfImports(transaction: Transaction, ids: readonly string[]): Promise<LineCounts[]> {
  return countBy(transaction, 'import_id', ids);
}

/** It reads only the lines that wait, which are few in books that are kept. */
async function countBy(transaction: Transaction, column: string, ids: readonly string[]): Promise<LineCounts[]> {
  const rows = await transaction.query<LineCounts & { id: string }>(
    `SELECT ${column} AS id, count(*)::integer AS unmatched,
       count(*) FILTER (WHERE NOT is_examined)::integer AS "toExamine"
     FROM bank_lines WHERE tenant_id = $1 AND status = 'UNMATCHED' GROUP BY ${column}`,
    [transaction.tenantId],
  );
  const counts = indexBy(rows, (row) => row.id);
  return ids.map((id) => counts.get(id) ?? { unmatched: 0, toExamine: 0 });
}
