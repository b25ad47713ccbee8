import type { Transaction } from '../../platform/database/transaction';
import type { JsonObject } from '../../platform/values/json';
import { Metadata } from '../../platform/writer/metadata.entity';

/** The values with these ids, in order. An account is read for every posting, so its metadata is read apart. */
export async function metadataWithIds(
  transaction: Transaction,
  ids: readonly (string | null)[],
): Promise<(JsonObject | null)[]> {
  const byId = await transaction.findEach(Metadata, 'id', ids);
  return ids.map((id) => byId.get(id ?? undefined)?.value ?? null);
}
