// The orders and filters of the list of schedules.
import { inOrder, type Listing, newestFirst, type Order, whereGiven } from '../../platform/database/paging';
import { customerIndex, dayIndex, sortedByDay, valueIndex } from '../../platform/lists/indexes';
import type { Selection } from '../../platform/lists/selection';
import type { RecurringInvoiceFilter } from './api/schedule-list.inputs';
import { RecurringInvoice } from './recurring-invoice.entity';

export type ScheduleSortKey = 'CREATED_AT' | 'NEXT_ON';

export function scheduleListing(order: Order<ScheduleSortKey> | null): Listing<RecurringInvoice> {
  return inOrder(newestFirst(RecurringInvoice), order, { CREATED_AT: undefined, NEXT_ON: sortedByDay('item.next_on') });
}

export function selectSchedules(
  { status, customerId, externalId, nextThrough }: Readonly<RecurringInvoiceFilter>,
  order: Order<ScheduleSortKey> | null,
): Selection<RecurringInvoice> {
  const narrow = whereGiven<RecurringInvoice>({
    'item.status = ?': status,
    'item.customer_id = ?': customerId,
    'item.external_id = ?': externalId,
    'item.next_on <= ?': nextThrough,
    'item.next_on IS NOT NULL': order?.key === 'NEXT_ON' || undefined,
  });
  // PostgreSQL finds these by itself.
  if (typeof externalId === 'string') return { narrow };

  const byDay = dayIndex('item.next_on', undefined, nextThrough);
  return { narrow, indexes: [customerIndex(customerId), byDay, valueIndex('item.status', status)] };
}
