// The orders and filters of the list of bank lines. Its export has the same.
import { inOrder, type Listing, newestFirst, type Order, whereGiven } from '../../platform/database/paging';
import { inMajorUnits, sortedByAmount } from '../../platform/lists/amounts';
import { dayIndex, sortedByDay, valueIndex } from '../../platform/lists/indexes';
import type { Selection, Viewer } from '../../platform/lists/selection';
import type { Searchable } from '../search/searchable';
import { withSearch } from '../search/with-search';
import type { BankLineFilter } from './api/bank-line-list.inputs';
import { BankImport } from './bank-import.entity';
import { BankLine } from './bank-line.entity';

export type BankLineSortKey = 'CREATED_AT' | 'BOOKED_ON' | 'AMOUNT';

export const SEARCHED_BANK_LINES: Searchable = {
  table: 'bank_lines',
  texts: `ARRAY[item.text, item.counterparty, item.counterparty_account, item.bank_reference, item.end_to_end_id]
    || ARRAY(SELECT concat_ws(' ', part ->> 'counterparty', part ->> 'text') FROM jsonb_array_elements(item.items) AS part)`,
  changedBy: [],
};

export function bankLineListing(order?: Order<BankLineSortKey> | null): Listing<BankLine> {
  return inOrder(newestFirst(BankLine), order, {
    CREATED_AT: undefined,
    BOOKED_ON: sortedByDay('item.booked_on'),
    AMOUNT: sortedByAmount('item.amount'),
  });
}

export async function selectBankLines(viewer: Viewer, filter: Readonly<BankLineFilter>): Promise<Selection<BankLine>> {
  return withSearch(viewer, SEARCHED_BANK_LINES, filter.search, await selectByFields(viewer, filter));
}

async function selectByFields(viewer: Viewer, filter: Readonly<BankLineFilter>): Promise<Selection<BankLine>> {
  const { status, importId, bookedFrom, bookedThrough, possibleDuplicate } = filter;
  const bankImport = importId ? await (await viewer.transaction()).find(BankImport, importId) : undefined;
  const amount = inMajorUnits('item.amount');
  const isPossibleDuplicate = "item.status = 'UNMATCHED' AND item.duplicate_of_id IS NOT NULL";
  const narrow = whereGiven<BankLine>({
    'item.status = ?': status,
    "item.status <> 'WITHDRAWN'": (!status && !importId) || undefined,
    'item.bank_account_id = ?': filter.bankAccountId,
    'item.import_id = ?': importId,
    'item.id >= ?': bankImport?.firstLineId,
    'item.id <= ?': bankImport?.lastLineId,
    [`(${isPossibleDuplicate}) = ?`]: possibleDuplicate,
    'item.booked_on >= ?': bookedFrom,
    'item.booked_on <= ?': bookedThrough,
    [`${amount} >= ?`]: filter.minAmount,
    [`${amount} <= ?`]: filter.maxAmount,
  });
  // PostgreSQL finds these by itself.
  if (importId) return { narrow };

  const byStatus = valueIndex('item.status', possibleDuplicate ? 'UNMATCHED' : status);
  return { narrow, indexes: [byStatus, dayIndex('item.booked_on', bookedFrom, bookedThrough)] };
}
