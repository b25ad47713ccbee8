import type { Snapshot } from '../../platform/writer/event.entity';
import { withMetadataById } from '../../platform/writer/metadata';
import { entriesInEvent } from '../ledger/journal';
import { heldLines, type Hold } from './hold.entity';

/** It has no description. That may name a person, and an erasure would have to find it. */
export function holdSnapshot(hold: Hold): Snapshot {
  const { id, status, expiresAt, transactionId, externalId } = hold;
  const entries = entriesInEvent(heldLines(hold));
  return withMetadataById(hold, ({ metadata }) => ({
    id,
    status,
    entries,
    expiresAt,
    transactionId,
    externalId,
    metadata,
  }));
}
