// Stores records' texts for search, in the background, so that writing pays nothing for it. A search reads what came
// after the tenant's cursors from the records themselves, so only its speed depends on a worker.
import {
  isLaterId,
  NO_TABLE_SCANS,
  plannedApart,
  planWith,
  queryWithGenericPlan,
} from '../../platform/database/planner';
import type { Transaction } from '../../platform/database/transaction';
import { declared } from '../../platform/features';
import { type Due, type Job, queryAllTenants } from '../../platform/jobs/job';
import { pluck, present } from '../../platform/values/collections';
import { min } from '../../platform/values/decimal';
import { changedIds, textsAfter, textsOf } from './record-texts';
import { CURSOR_COLUMNS, type SearchCursor } from './cursor';
import type { KeyedText } from './portions';
import type { Searchable } from './searchable';
import { forgetGrams, fullSegments, storeSegment } from './segments';

/** A search reads the records of this many events in milliseconds. Fewer can wait, so a quiet tenant causes few runs. */
const MAX_WAITING_EVENTS = 1_000;
const MAX_WAIT_MS = 60_000;
const EVENTS_PER_RUN = 50_000n;
const NEW_PORTIONS_PER_RUN = 6;

const WAITING = `
  SELECT tenant_id AS "tenantId",
    head.event_sequence - coalesce(stored.event_sequence, 0) >= ${MAX_WAITING_EVENTS} OR has_more AS "isFarBehind"
  FROM book_heads AS head LEFT JOIN (
    SELECT tenant_id, min(event_sequence) AS event_sequence, bool_or(has_more) AS has_more FROM search_cursors
    GROUP BY tenant_id HAVING count(*) = $1
  ) AS stored USING (tenant_id)
  WHERE head.event_sequence > coalesce(stored.event_sequence, 0) OR has_more`;

export const indexTexts: Job = {
  name: 'index-texts',
  looksEverySecond: true,

  async findDue({ database, clock }) {
    const kindCount = declared('searched').length;
    const waiting = await queryAllTenants<Due & { isFarBehind: boolean | null }>(database, WAITING, [kindCount]);
    const later = new Date(clock().getTime() + MAX_WAIT_MS);
    return waiting.map(({ tenantId, isFarBehind }) => ({ tenantId, when: isFarBehind ? 'now' : later }));
  },

  async run({ database }, { tenantId }) {
    return (await database.run('background', tenantId, indexNextTexts)) ? 'now' : undefined;
  },
};

/** True if more may be left. */
export async function indexNextTexts(transaction: Transaction): Promise<boolean> {
  await planWith(transaction, NO_TABLE_SCANS);
  let hasMore = false;
  for (const searchable of declared('searched')) hasMore = (await advance(transaction, searchable)) || hasMore;
  return hasMore;
}

// The update changes nothing, but it locks the row, so no two workers give out the same places.
const LOCK_CURSOR = `
  INSERT INTO search_cursors AS stored (tenant_id, kind) VALUES ($1, $2)
  ON CONFLICT (tenant_id, kind) DO UPDATE SET has_more = stored.has_more RETURNING ${CURSOR_COLUMNS}`;

const SAVE_CURSOR = `
  UPDATE search_cursors SET last_id = $3, event_sequence = $4, place_count = $5, has_more = $6
  WHERE tenant_id = $1 AND kind = $2`;

async function advance(transaction: Transaction, searchable: Searchable): Promise<boolean> {
  const key = [transaction.tenantId, searchable.table];
  const before = present((await transaction.prepared<SearchCursor>(LOCK_CURSOR, key))[0]);
  // Before any text, so that whatever is written meanwhile comes after the cursor.
  const end = await readEnd(transaction, searchable);
  const isFirstRun = before.lastId === '';
  if (isFirstRun) await forgetTexts(transaction, searchable);

  const eventSequence = isFirstRun ? end.eventSequence : min(end.eventSequence, before.eventSequence + EVENTS_PER_RUN);
  const cursor = { ...before, eventSequence };
  const changed = await changedIds(transaction, searchable, before, eventSequence);
  await storeChangedTexts(transaction, searchable, cursor, changed);
  if (end.lastId > cursor.lastId) await storeNewTexts(transaction, searchable, cursor, end.lastId);
  await storeFilledSegments(transaction, searchable, before, cursor);

  const hasMore = cursor.lastId < end.lastId || eventSequence < end.eventSequence;
  await transaction.prepared(SAVE_CURSOR, [...key, cursor.lastId, eventSequence, cursor.placeCount, hasMore]);
  return hasMore;
}

/** From this transaction's commit on, only their `textsOnceErased` are stored or searched. */
export async function eraseTexts(transaction: Transaction, searchable: Searchable, ids: string[]): Promise<void> {
  const key = [transaction.tenantId, searchable.table];
  const before = present((await transaction.prepared<SearchCursor>(LOCK_CURSOR, key))[0]);
  await transaction.insertSelected({
    columns: [{ name: 'id', type: 'text', values: ids }],
    sql: (given, tenant) =>
      `INSERT INTO erased_texts (tenant_id, id) SELECT ${tenant}, id FROM ${given} ON CONFLICT DO NOTHING`,
  });
  if (before.lastId === '') return forgetTexts(transaction, searchable);

  const cursor = { ...before };
  const stored = ids.filter((id) => id <= cursor.lastId);
  await storeChangedTexts(transaction, searchable, cursor, stored);
  await storeFilledSegments(transaction, searchable, before, cursor);
  await transaction.query('UPDATE search_cursors SET place_count = $3 WHERE tenant_id = $1 AND kind = $2', [
    ...key,
    cursor.placeCount,
  ]);
}

type End = Pick<SearchCursor, 'lastId' | 'eventSequence'>;

async function readEnd(transaction: Transaction, { table }: Searchable): Promise<End> {
  const [end] = await queryWithGenericPlan<End>(
    transaction,
    `SELECT event_sequence AS "eventSequence",
       coalesce((SELECT id FROM ${table} WHERE tenant_id = $1 AND ${isLaterId('id', "''")} ORDER BY id DESC LIMIT 1), '') AS "lastId"
     FROM book_heads WHERE tenant_id = $1`,
    [transaction.tenantId],
  );
  return present(end);
}

/** So to delete a cursor is to have its texts stored afresh. */
async function forgetTexts(transaction: Transaction, { table }: Searchable): Promise<void> {
  const key = [transaction.tenantId, table];
  await Promise.all([
    transaction.query('DELETE FROM search_texts WHERE tenant_id = $1 AND kind = $2', key),
    transaction.query('DELETE FROM search_grams WHERE tenant_id = $1 AND kind = $2', key),
  ]);
}

async function storeChangedTexts(
  transaction: Transaction,
  searchable: Searchable,
  cursor: SearchCursor,
  ids: string[],
): Promise<void> {
  const stored = 'SELECT place AS key, text FROM search_texts WHERE tenant_id = $1 AND kind = $2 AND id = wanted';
  for await (const texts of textsOf(transaction, searchable, ids)) {
    const outdated = await queryWithGenericPlan<KeyedText<number>>(
      transaction,
      `SELECT old.key, old.text FROM unnest($3::text[], $4::text[]) AS new (wanted, text), LATERAL ${plannedApart(stored)} AS old
       WHERE old.text <> new.text`,
      [transaction.tenantId, searchable.table, pluck(texts, 'key'), pluck(texts, 'text')],
    );
    await forgetGrams(transaction, searchable, outdated);
    await storeTexts(transaction, searchable, cursor, texts);
  }
}

async function storeFilledSegments(
  transaction: Transaction,
  searchable: Searchable,
  before: SearchCursor,
  after: SearchCursor,
): Promise<void> {
  for (let segment = fullSegments(before.placeCount); segment < fullSegments(after.placeCount); segment++) {
    await storeSegment(transaction, searchable, segment);
  }
}

async function storeNewTexts(
  transaction: Transaction,
  searchable: Searchable,
  cursor: SearchCursor,
  endId: string,
): Promise<void> {
  let portionCount = 0;
  for await (const texts of textsAfter(transaction, searchable, cursor.lastId)) {
    await storeTexts(transaction, searchable, cursor, texts);
    cursor.lastId = present(texts.at(-1)).key;
    if (++portionCount === NEW_PORTIONS_PER_RUN) return;
  }
  // The last records may have no texts.
  if (endId > cursor.lastId) cursor.lastId = endId;
}

async function storeTexts(
  transaction: Transaction,
  { table }: Searchable,
  cursor: SearchCursor,
  texts: KeyedText<string>[],
): Promise<void> {
  await transaction.insertSelected({
    columns: [
      { name: 'id', type: 'text', values: pluck(texts, 'key') },
      { name: 'place', type: 'integer', values: texts.map((_, index) => cursor.placeCount + index) },
      { name: 'text', type: 'text', values: pluck(texts, 'text') },
    ],
    sql: (given, tenant) => `
      INSERT INTO search_texts AS stored (tenant_id, kind, id, place, text)
      SELECT ${tenant}, '${table}', id, place, text FROM ${given}
      ON CONFLICT (tenant_id, kind, id) DO UPDATE SET place = excluded.place, text = excluded.text
      WHERE stored.text <> excluded.text`,
  });
  cursor.placeCount += texts.length;
}
