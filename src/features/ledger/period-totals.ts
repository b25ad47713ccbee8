// Each top-level account's totals by month and by year, from which dated balances are read. They are added up in the
// background, so posting pays nothing for them. A reader adds the entries that came after the tenant's cursor.
import { isLaterSequence, NO_BITMAP_SCANS, NO_TABLE_SCANS, planWith } from '../../platform/database/planner';
import type { Transaction } from '../../platform/database/transaction';
import { declared } from '../../platform/features';
import { type Due, type Job, queryAllTenants } from '../../platform/jobs/job';
import { present } from '../../platform/values/collections';
import { TOP_LEVEL_CODE } from './ledger-entry.entity';

declare module '../../platform/features' {
  interface Feature {
    /** Statements that add tenant $1's transactions after $2 and through $3 to totals of its own, behind the same cursor. */
    addToTotals?: string[];
  }
}

/** A reader adds this many entries in a few milliseconds. Fewer can wait, so that a quiet tenant causes few runs. */
const MAX_WAITING_ENTRIES = 5_000;
const MAX_WAIT_MS = 60_000;
export const ENTRIES_PER_RUN = 50_000;

/** SQL for the last of tenant $1's transactions that the totals include. */
export const LAST_SUMMED =
  '(SELECT coalesce(max(transaction_sequence), 0) FROM period_total_cursors WHERE tenant_id = $1)';

/** A table and a condition: tenant $1's entries that the totals do not include yet. */
export const UNSUMMED_ENTRIES = `ledger_entries WHERE tenant_id = $1 AND ${isLaterSequence('transaction_sequence', LAST_SUMMED)}`;

// Counting would read the entries every second, so the last transaction's size stands for the others'.
const WAITING = `
  SELECT tenant_id AS "tenantId",
    (head.transaction_sequence - coalesce(summed.transaction_sequence, 0)) * (
      SELECT entry_count FROM ledger_transactions WHERE tenant_id = head.tenant_id AND sequence = head.transaction_sequence
    ) >= ${MAX_WAITING_ENTRIES} AS "isFarBehind"
  FROM book_heads AS head LEFT JOIN period_total_cursors AS summed USING (tenant_id)
  WHERE head.transaction_sequence > coalesce(summed.transaction_sequence, 0)`;

export const sumEntries: Job = {
  name: 'sum-entries',
  looksEverySecond: true,

  async findDue({ database, clock }) {
    const waiting = await queryAllTenants<Due & { isFarBehind: boolean }>(database, WAITING);
    const later = new Date(clock().getTime() + MAX_WAIT_MS);
    return waiting.map(({ tenantId, isFarBehind }) => ({ tenantId, when: isFarBehind ? 'now' : later }));
  },

  async run({ database }, { tenantId }) {
    return (await database.run('background', tenantId, sumNextEntries)) ? 'now' : undefined;
  },
};

// The update changes nothing, but it locks the row, so no two workers add the same entries.
const LOCK_CURSOR = `
  INSERT INTO period_total_cursors AS summed (tenant_id) VALUES ($1)
  ON CONFLICT (tenant_id) DO UPDATE SET transaction_sequence = summed.transaction_sequence
  RETURNING transaction_sequence AS after`;

const NEXT_ENTRIES = `
  SELECT max(transaction_sequence) AS through, count(*) = ${ENTRIES_PER_RUN} AS "isFull" FROM (
    SELECT transaction_sequence FROM ledger_entries WHERE tenant_id = $1 AND transaction_sequence > $2
    ORDER BY transaction_sequence LIMIT ${ENTRIES_PER_RUN}
  ) AS next`;

/** A table and a condition: the entries that are being added. */
export const STRETCH =
  'ledger_entries WHERE tenant_id = $1 AND transaction_sequence > $2 AND transaction_sequence <= $3';

const ADD_TO_TOTALS = `
  WITH days AS (
    SELECT ${TOP_LEVEL_CODE} AS account_code, currency, effective_on, sum(amount) AS amount,
      date_part('day', effective_on) AS day, date_part('month', effective_on) AS month
    FROM ${STRETCH} GROUP BY 1, 2, 3
  )
  INSERT INTO period_totals AS stored (tenant_id, account_code, currency, starts_on, span, totals)
  SELECT $1, * FROM (${totalsOfDays('month', 'day', 31)} UNION ALL ${totalsOfDays('year', 'month', 12)}) AS added
  ON CONFLICT (tenant_id, currency, span, starts_on, account_code) DO UPDATE
  SET totals = ARRAY(SELECT unnest(stored.totals) + unnest(excluded.totals))`;

const ADVANCE_CURSOR = `
  UPDATE period_total_cursors
  SET transaction_sequence = $3, currencies = ARRAY(SELECT unnest(currencies) UNION SELECT currency FROM ${STRETCH} ORDER BY 1)
  WHERE tenant_id = $1`;

/** True if more may be left. Transactions commit whole and in order, so none can turn up behind the cursor. */
export async function sumNextEntries(transaction: Transaction): Promise<boolean> {
  const { tenantId } = transaction;
  await planWith(transaction, NO_TABLE_SCANS, NO_BITMAP_SCANS);
  const { after } = present((await transaction.query<{ after: bigint }>(LOCK_CURSOR, [tenantId]))[0]);
  const [next] = await transaction.query<{ through: bigint | null; isFull: boolean }>(NEXT_ENTRIES, [tenantId, after]);
  if (!next?.through) return false;
  const stretch = [tenantId, after, next.through];
  const statements = [ADD_TO_TOTALS, ...declared('addToTotals'), ADVANCE_CURSOR];
  await Promise.all(statements.map((sql) => transaction.query(sql, stretch)));
  return next.isFull;
}

/** A row for each account and span. */
function totalsOfDays(span: 'month' | 'year', part: 'day' | 'month', partCount: number): string {
  return `
    SELECT account_code, currency, date_trunc('${span}', effective_on::timestamp)::date, '${span}', ${totalsThroughEach(part, partCount)}
    FROM days GROUP BY 1, 2, 3`;
}

/** SQL for an array whose nth total is the sum of `amount` through the nth part. */
export function totalsThroughEach(part: string, partCount: number): string {
  const totals = Array.from(
    { length: partCount },
    (_, n) => `coalesce(sum(amount) FILTER (WHERE ${part} <= ${n + 1}), 0)`,
  );
  return `ARRAY[${totals.join(', ')}]`;
}
