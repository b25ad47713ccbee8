import { NO_TABLE_SCANS, planWith, queryWithGenericPlan } from '../../platform/database/planner';
import type { Transaction } from '../../platform/database/transaction';
import { declared } from '../../platform/features';
import { pluck } from '../../platform/values/collections';
import type { Checks } from '../../platform/verify/checks';
import type { Problem } from '../../platform/verify/rule';
import { readCursor, type SearchCursor } from './cursor';
import { PlaceSet, SEGMENT_SIZE } from './place-set';
import { changedIds, textsAfter } from './record-texts';
import type { Searchable } from './searchable';
import { fullSegments, gramsOfSegment, readGrams } from './segments';

type Fault = Omit<Problem, 'check'>;

export const verify: Checks = { recomputed: [{ check: 'search', findFault }] };

async function findFault(transaction: Transaction): Promise<Fault | undefined> {
  await planWith(transaction, NO_TABLE_SCANS);
  for (const searchable of declared('searched')) {
    const cursor = await readCursor(transaction, searchable);
    if (cursor.lastId === '') continue;
    const fault =
      (await findCursorAhead(transaction, searchable, cursor)) ??
      (await findStaleText(transaction, searchable, cursor)) ??
      (await findMissingGram(transaction, searchable, cursor));
    if (fault) return fault;
  }
  return undefined;
}

/** It would pass over what is written next. */
async function findCursorAhead(
  transaction: Transaction,
  { table }: Searchable,
  { lastId, eventSequence }: SearchCursor,
): Promise<Fault | undefined> {
  const sound = await transaction.query(
    `SELECT FROM book_heads WHERE tenant_id = $1 AND event_sequence >= $2
       AND EXISTS (SELECT FROM ${table} WHERE tenant_id = $1 AND id >= $3 AND id < '~')`,
    [transaction.tenantId, eventSequence, lastId],
  );
  return sound.length > 0 ? undefined : { record: table, message: 'the cursor for search is ahead of the books' };
}

async function findStaleText(
  transaction: Transaction,
  searchable: Searchable,
  cursor: SearchCursor,
): Promise<Fault | undefined> {
  const waiting = new Set(await changedIds(transaction, searchable, cursor));
  for await (const portion of textsAfter(transaction, searchable, '')) {
    const texts = portion.filter(({ key }) => key <= cursor.lastId && !waiting.has(key));
    const [stale] = await queryWithGenericPlan<{ id: string }>(
      transaction,
      `SELECT id FROM unnest($3::text[], $4::text[]) AS expected (id, text) WHERE text IS DISTINCT FROM (
         SELECT CASE WHEN place < $5 THEN text END FROM search_texts
         WHERE tenant_id = $1 AND kind = $2 AND id = expected.id
       ) LIMIT 1`,
      [transaction.tenantId, searchable.table, pluck(texts, 'key'), pluck(texts, 'text'), cursor.placeCount],
    );
    if (stale) return { record: stale.id, message: 'its text for search is missing or out of date' };
  }
  return undefined;
}

/** A place too many does no harm to a search. */
async function findMissingGram(
  transaction: Transaction,
  searchable: Searchable,
  { placeCount }: SearchCursor,
): Promise<Fault | undefined> {
  for (let segment = 0; segment < fullSegments(placeCount); segment++) {
    const expected = await gramsOfSegment(transaction, searchable, segment);
    const rows = await readGrams(transaction, searchable, expected.keys(), segment, segment);
    const stored = new Map(rows.map(({ gram, places }) => [gram, PlaceSet.decode(places)]));
    for (const [gram, places] of expected) {
      const missing = places.members().find((member) => !stored.get(gram)?.has(member));
      if (missing === undefined) continue;
      const message = `the index for search misses a part of the text in place ${segment * SEGMENT_SIZE + missing}`;
      return { record: searchable.table, message };
    }
  }
  return undefined;
}
