// For each full segment of stored texts, the places of those that have each gram. Row-level security keeps PostgreSQL
// from its own indexes for parts of a text, but these rows are found by equality. They never gain a place.
import { forEachWanted, queryWithGenericPlan } from '../../platform/database/planner';
import type { Transaction } from '../../platform/database/transaction';
import { getOrCreate, groupBy, present } from '../../platform/values/collections';
import { forEachGram, gramsOfTerm } from './grams';
import { PlaceSet, SEGMENT_SIZE } from './place-set';
import { inPortions, type KeyedText } from './portions';
import type { Searchable } from './searchable';

const LAST_SEGMENT = 2 ** 31 - 1;

interface GramRow {
  gram: number;
  segment: number;
  places: Buffer;
}

export function fullSegments(placeCount: number): number {
  return Math.floor(placeCount / SEGMENT_SIZE);
}

/** The places of each gram, worked out from the segment's texts. */
export async function gramsOfSegment(
  transaction: Transaction,
  { table }: Searchable,
  segment: number,
): Promise<Map<number, PlaceSet>> {
  const start = segment * SEGMENT_SIZE;
  const sql =
    'SELECT place AS key, text FROM search_texts WHERE tenant_id = $1 AND kind = $3 AND place > $2 AND place < $4';
  const grams = new Map<number, PlaceSet>();
  const newSet = (): PlaceSet => PlaceSet.empty();
  for await (const texts of inPortions(transaction, sql, start - 1, table, start + SEGMENT_SIZE)) {
    for (const { key, text } of texts) forEachGram(text, (gram) => getOrCreate(grams, gram, newSet).add(key - start));
  }
  return grams;
}

export async function storeSegment(transaction: Transaction, searchable: Searchable, segment: number): Promise<void> {
  await storeGrams(transaction, searchable, segment, await gramsOfSegment(transaction, searchable, segment));
}

/** For texts that give up their places. Much of a text could be worked out from the grams that it left behind. */
export async function forgetGrams(
  transaction: Transaction,
  searchable: Searchable,
  textsByPlace: KeyedText<number>[],
): Promise<void> {
  for (const [segment, texts] of groupBy(textsByPlace, ({ key }) => fullSegments(key))) {
    const membersByGram = new Map<number, number[]>();
    for (const { key, text } of texts) {
      forEachGram(text, (gram) => getOrCreate(membersByGram, gram, () => []).push(key % SEGMENT_SIZE));
    }
    const rows = await readGrams(transaction, searchable, membersByGram.keys(), segment, segment);
    const grams = new Map(rows.map(({ gram, places }) => [gram, PlaceSet.decode(places)]));
    for (const [gram, places] of grams) for (const member of present(membersByGram.get(gram))) places.delete(member);
    if (grams.size > 0) await storeGrams(transaction, searchable, segment, grams);
  }
}

async function storeGrams(
  transaction: Transaction,
  searchable: Searchable,
  segment: number,
  grams: Map<number, PlaceSet>,
): Promise<void> {
  await transaction.insertSelected({
    columns: [
      { name: 'gram', type: 'smallint', values: [...grams.keys()] },
      { name: 'segment', type: 'integer', values: Array<number>(grams.size).fill(segment) },
      { name: 'places', type: 'bytea', values: [...grams.values()].map((places) => places.encode()) },
    ],
    sql: (given, tenant) => `
      INSERT INTO search_grams (tenant_id, kind, gram, segment, places)
      SELECT ${tenant}, '${searchable.table}', gram, segment, places FROM ${given}
      ON CONFLICT (tenant_id, kind, gram, segment) DO UPDATE SET places = excluded.places`,
  });
  const unused = [...grams].flatMap(([gram, places]) => (places.isEmpty ? gram : []));
  if (unused.length === 0) return;
  await transaction.query(
    'DELETE FROM search_grams WHERE tenant_id = $1 AND kind = $2 AND gram = ANY ($3) AND segment = $4',
    [transaction.tenantId, searchable.table, unused, segment],
  );
}

export function readGrams(
  transaction: Transaction,
  { table }: Searchable,
  grams: Iterable<number>,
  firstSegment: number,
  lastSegment: number,
): Promise<GramRow[]> {
  const ofGram = `SELECT gram, segment, places FROM search_grams
    WHERE tenant_id = $1 AND kind = $2 AND gram = wanted AND segment BETWEEN $4 AND $5`;
  const values = [transaction.tenantId, table, [...new Set(grams)], firstSegment, lastSegment];
  return queryWithGenericPlan(transaction, forEachWanted('$3::smallint[]', ofGram), values);
}

/** The places in full segments whose texts may hold a term. Undefined if the grams cannot narrow them to `limit`. */
export async function candidatePlaces(
  transaction: Transaction,
  searchable: Searchable,
  terms: string[],
  limit: number,
): Promise<number[] | undefined> {
  const gramsByTerm = terms.map(gramsOfTerm);
  if (gramsByTerm.some((grams) => grams.length === 0)) return undefined;
  const rows = await readGrams(transaction, searchable, gramsByTerm.flat(), 0, LAST_SEGMENT);

  const candidates = new Set<number>();
  for (const [segment, ofSegment] of groupBy(rows, (row) => row.segment)) {
    for (const grams of gramsByTerm) {
      const ofTerm = ofSegment.filter(({ gram }) => grams.includes(gram));
      if (ofTerm.length < grams.length) continue;
      for (const member of inAll(ofTerm)) candidates.add(segment * SEGMENT_SIZE + member);
    }
    if (candidates.size > limit) return undefined;
  }
  return [...candidates];
}

function inAll(rows: GramRow[]): number[] {
  const rarestFirst = rows.toSorted((left, right) => left.places.length - right.places.length);
  const [rarest, ...others] = rarestFirst.map(({ places }) => PlaceSet.decode(places));
  return present(rarest)
    .members()
    .filter((member) => others.every((set) => set.has(member)));
}
