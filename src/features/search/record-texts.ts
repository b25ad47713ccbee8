// The texts of records as they are now, read from the records themselves.
import {
  forEachWanted,
  isLaterId,
  isLaterSequence,
  queryWithGenericPlan,
  unindexedText,
} from '../../platform/database/planner';
import type { Transaction } from '../../platform/database/transaction';
import { chunksOf, pluck } from '../../platform/values/collections';
import type { SearchCursor } from './cursor';
import { inPortions, type KeyedText } from './portions';
import type { Searchable } from './searchable';
import { textToSearch } from './spellings';

/** ASCII's record separator. The driver is slow to parse an array. */
const SEPARATOR = '\x1e';
const IDS_AT_ONCE = 2_000;

/** Portions of texts, each with its record's id as the key. */
export type RecordTexts = AsyncGenerator<KeyedText<string>[]>;

export function textsAfter(transaction: Transaction, searchable: Searchable, id: string): RecordTexts {
  return textsIn(transaction, searchable, searchable.table, id);
}

export async function* textsOf(transaction: Transaction, searchable: Searchable, ids: string[]): RecordTexts {
  const rows = forEachWanted('$3::text[]', `SELECT * FROM ${searchable.table} WHERE tenant_id = $1 AND id = wanted`);
  for (const some of chunksOf(ids, IDS_AT_ONCE)) yield* textsIn(transaction, searchable, rows, '', some);
}

/** The records whose stored text may be out of date, by the events up to `through`. */
export async function changedIds(
  transaction: Transaction,
  { changedBy }: Searchable,
  { lastId, eventSequence }: SearchCursor,
  through = 2n ** 63n - 1n,
): Promise<string[]> {
  if (changedBy.length === 0 || lastId === '') return [];
  const changed = await queryWithGenericPlan<{ id: string }>(
    transaction,
    `SELECT DISTINCT ${unindexedText('subject_id')} AS id FROM events
     WHERE tenant_id = $1 AND ${isLaterSequence('sequence', '$2')} AND sequence <= $3
       AND ${unindexedText('type')} = ANY ($4) AND ${unindexedText('subject_id')} <= $5`,
    [transaction.tenantId, eventSequence, through, changedBy, lastId],
  );
  return pluck(changed, 'id');
}

async function* textsIn(
  transaction: Transaction,
  { texts, textsOnceErased = "'{}'", hasTexts = 'true' }: Searchable,
  source: string,
  after: string,
  ...values: unknown[]
): RecordTexts {
  const isErased = '(SELECT true FROM erased_texts WHERE tenant_id = $1 AND id = item.id)';
  const searched = `CASE WHEN ${isErased} THEN ${textsOnceErased} ELSE ${texts} END`;
  const sql = `
    SELECT item.id AS key, array_to_string(${searched}, '${SEPARATOR}') AS text FROM ${source} AS item
    WHERE item.tenant_id = $1 AND ${isLaterId('item.id', '$2')} AND ${hasTexts}`;
  for await (const rows of inPortions(transaction, sql, after, ...values)) {
    yield rows.map(({ key, text }) => ({ key, text: textToSearch(text.split(SEPARATOR)) }));
  }
}
