import type { Transaction } from '../../platform/database/transaction';
import type { Reader } from '../../platform/graphql/reader';
import { indexBy } from '../../platform/values/collections';
import type { Day } from '../../platform/values/dates';

export interface LineCounts {
  unmatched: number;
  /** Without the lines that are dated ahead, which wait for their day. */
  toExamine: number;
}

/** Gives the counts of a bank account or of an import. */
export type CountsById = (id: string) => LineCounts;

/** It reads only the lines that wait, which are few in books that are kept. */
export async function countWaitingLines(transaction: Transaction, today: Day): Promise<CountsById> {
  const rows = await transaction.query<LineCounts & { id: string }>(
    `SELECT coalesce(import_id, bank_account_id) AS id, count(*)::integer AS unmatched,
       count(*) FILTER (WHERE NOT is_examined AND booked_on <= $2)::integer AS "toExamine"
     FROM bank_lines WHERE tenant_id = $1 AND status = 'UNMATCHED' GROUP BY GROUPING SETS (bank_account_id, import_id)`,
    [transaction.tenantId, today],
  );
  const counts = indexBy(rows, (row) => row.id);
  return (id) => counts.get(id) ?? { unmatched: 0, toExamine: 0 };
}

/** One query serves a whole request. */
export async function readLineCounts(reader: Reader, id: string): Promise<LineCounts> {
  return (await reader.load(countOnDays, await reader.today()))(id);
}

function countOnDays(transaction: Transaction, days: readonly Day[]): Promise<CountsById[]> {
  return Promise.all(days.map((day) => countWaitingLines(transaction, day)));
}
