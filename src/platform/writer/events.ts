import { stampOf } from '../database/cursor';
import type { Listing } from '../database/paging';
import type { Transaction } from '../database/transaction';
import { cursorAt, stampAt } from '../lists/cursors';
import { present } from '../values/collections';
import { bodyOf } from '../values/ids';
import { BookHead } from './book-head.entity';
import { Event } from './event.entity';

export const EVENT_LOG: Listing<Event> = { entity: Event, keys: ['sequence'], direction: 'ASC', stampOf: eventStamp };

/** Made from what the row holds anyway, which spares the largest table a column and an index. */
export function eventId(event: Event): string {
  return [Event.idPrefix, bodyOf(event.tenantId), eventStamp(event), String(event.sequence)].filter(Boolean).join('_');
}

/** The event with this sequence may still have another id. */
export function sequenceInEventId(id: string): bigint | undefined {
  const digits = /_(\d{1,18})$/.exec(id)?.[1];
  return digits === undefined ? undefined : BigInt(digits);
}

/** The cursor just after an event that exists, or at 0 before the first. */
export async function eventCursorAt(transaction: Transaction, sequence: bigint): Promise<string> {
  const stamp = present(await stampAt(transaction, EVENT_LOG, sequence));
  return cursorAt(EVENT_LOG, transaction.tenantId, { sequence }, stamp);
}

export async function lastEventSequence(transaction: Transaction): Promise<bigint> {
  return (await transaction.getOwn(BookHead)).eventSequence;
}

function eventStamp({ occurredAt, isUnstamped }: Event): string {
  return stampOf(occurredAt, isUnstamped);
}
