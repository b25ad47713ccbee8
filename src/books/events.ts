import type { Listing } from '../database/paging';
import type { Transaction } from '../database/transaction';
import { present } from '../values/collections';
import { bodyOf } from '../values/ids';
import { BookHead } from './book-head.entity';
import { Event } from './event.entity';

export const EVENT_LOG: Listing<Event> = { entity: Event, keys: ['sequence'], direction: 'ASC' };

/** Made from the primary key, which spares the largest table a column and an index. */
export function eventId({ tenantId, sequence }: Pick<Event, 'tenantId' | 'sequence'>): string {
  return `${Event.idPrefix}_${bodyOf(tenantId)}_${sequence}`;
}

export function sequenceInEventId(tenantId: string, id: string): bigint | undefined {
  const digits = /_(\d{1,18})$/.exec(id)?.[1];
  const sequence = digits === undefined ? undefined : BigInt(digits);
  return sequence !== undefined && eventId({ tenantId, sequence }) === id ? sequence : undefined;
}

export async function lastEventSequence(transaction: Transaction): Promise<bigint> {
  const [head] = await transaction.findAll(BookHead, 'tenantId', [transaction.tenantId]);
  return present(head).eventSequence;
}
