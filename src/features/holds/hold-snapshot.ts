import { ERASED } from '../../platform/personal-data';
import type { Snapshot } from '../../platform/writer/event.entity';
import { withMetadataById } from '../../platform/writer/metadata';
import { entriesInEvent } from '../ledger/journal';
import { heldLines, type Hold } from './hold.entity';

/** It has no description. That may name a person, and an erasure would have to find it. */
export function holdSnapshot(hold: Hold): Snapshot {
  const { id, status, expiresAt, transactionId } = hold;
  // An erased hold keeps its external id, so that it stays taken, but the log must not have it again.
  const externalId = hold.description === ERASED ? null : hold.externalId;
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
