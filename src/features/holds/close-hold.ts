import type { RowsBy } from '../../platform/database/transaction';
import { present } from '../../platform/values/collections';
import { found, Refusal } from '../../platform/values/refusal';
import type { Books } from '../../platform/writer/books';
import { closedAtBy, type Hold, type HoldStatus, statusAt } from './hold.entity';

const ENDINGS = { CAPTURED: 'was captured', RELEASED: 'was released', EXPIRED: 'expired' };

export function openHoldIn(holds: RowsBy<Hold>, holdId: string, { now }: Books): Hold {
  const hold = found(holds.get(holdId), 'hold', ['holdId']);
  const status = statusAt(hold, now);
  if (status === 'OPEN') return hold;
  const message = `This hold ${ENDINGS[status]} at ${present(closedAtBy(hold, now)).toISOString()}.`;
  throw new Refusal('HOLD_CLOSED', ['holdId'], message, hold.transactionId ?? undefined);
}

/** PostgreSQL then frees what it held. */
export function closeHold(books: Books, hold: Hold, status: Exclude<HoldStatus, 'OPEN'>, transactionId?: string): void {
  books.update(hold, { status, closedAt: status === 'EXPIRED' ? hold.expiresAt : books.now, transactionId });
}
