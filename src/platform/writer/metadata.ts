import type { Transaction } from '../database/transaction';
import type { JsonObject } from '../values/json';
import type { Books } from './books';
import type { Snapshot } from './event.entity';
import { canonicalJson } from './fingerprint';
import { Metadata } from './metadata.entity';

export interface HasMetadata {
  metadata: JsonObject | null;
  metadataId: string | null;
}

/** Stages a record's metadata, unless that is what it had `before`. Gives the two properties to set on the record. */
export function storeMetadata(
  books: Books,
  value: JsonObject | null | undefined,
  before: HasMetadata = { metadata: null, metadataId: null },
): HasMetadata {
  if (value === undefined || canonicalJson(value) === canonicalJson(before.metadata)) {
    return { metadata: before.metadata, metadataId: before.metadataId };
  }
  return { metadata: value, metadataId: value && books.insert(Metadata, { id: books.newId(Metadata), value }).id };
}

/** The record's snapshot, with its metadata's id in place of the value. `eventData` puts the value back. */
export function withMetadataById<Row extends HasMetadata>(
  record: Row,
  snapshotOf: (record: Row) => Snapshot,
): Snapshot {
  const { metadataId } = record;
  return metadataId === null ? snapshotOf(record) : { ...snapshotOf({ ...record, metadata: null }), metadataId };
}

/** The values with these ids, in order. For a record that is mostly read without, as an account is for every posting. */
export async function metadataWithIds(
  transaction: Transaction,
  ids: readonly (string | null)[],
): Promise<(JsonObject | null)[]> {
  const byId = await transaction.findEach(Metadata, 'id', ids);
  return ids.map((id) => byId.get(id ?? undefined)?.value ?? null);
}
