import { type Narrow, whereGiven } from '../../database/paging';
import type { Invoice } from '../../invoices/invoice.entity';
import { foldForSearch } from '../../values/text';
import type { InvoiceFilter, InvoicesArgs } from './invoice.inputs';

// Numbers are stored unfolded, so they are compared with the text as it was typed, apart from the case of A to Z.
const SEARCH = `(
  strpos(upper(item.number), upper(CAST(:typed AS identifier))) > 0
  OR item.customerId IN (SELECT id FROM customers WHERE tenant_id = :tenantId AND strpos(search_text, :folded) > 0)
)`;

/** Narrows a list that runs newest first. */
export function invoicesMatching({ filter, after }: InvoicesArgs, now: Date): Narrow<Invoice> | undefined {
  if (!filter) return undefined;
  const exactly = whereGiven<Invoice>({
    'item.status = ANY (?)': filter.statuses,
    'item.customerId = ?': filter.customerId,
    'item.number = ?': filter.number,
    'item.externalId = ?': filter.externalId,
    'item.issuedOn >= ?': filter.issuedFrom,
    'item.issuedOn <= ?': filter.issuedThrough,
  });
  const { search } = filter;
  return (query) => {
    exactly(query);
    if (search) query.andWhere(SEARCH, { typed: search.trim(), folded: foldForSearch(search) });
    // The planner takes dates to be spread evenly over ids, and would walk the primary key back through every later
    // invoice. No index has this expression's order, so it sorts the period's own. A cursor starts inside the period.
    if (!after && isShorterThanTimeSince(filter, now)) query.orderBy("item.id || ''", 'DESC');
  };
}

function isShorterThanTimeSince({ issuedFrom, issuedThrough }: InvoiceFilter, now: Date): boolean {
  if (!issuedFrom || !issuedThrough) return false;
  const end = Date.parse(issuedThrough);
  return end - Date.parse(issuedFrom) < now.getTime() - end;
}
