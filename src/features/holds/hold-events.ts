import type { Books } from '../../platform/writer/books';
import { withMetadataById } from '../../platform/writer/metadata';
import { entriesInEvent } from '../ledger/journal';
import { heldLines, type Hold, type HoldStatus } from './hold.entity';

export const EVENT_BY_STATUS = {
  OPEN: 'hold.placed',
  CAPTURED: 'hold.captured',
  RELEASED: 'hold.released',
  EXPIRED: 'hold.expired',
} as const satisfies Record<HoldStatus, string>;

/** The event has no description. That may name a person, and an erasure would have to find it. */
export function announce(books: Books, hold: Hold): void {
  const entries = entriesInEvent(heldLines(hold));
  const snapshot = withMetadataById(hold, ({ id, status, externalId, metadata, expiresAt, transactionId }) => ({
    id,
    status,
    externalId,
    metadata,
    expiresAt,
    transactionId,
    entries,
  }));
  books.emit(EVENT_BY_STATUS[hold.status], snapshot);
}
