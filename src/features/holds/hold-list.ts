// The orders and filters of the list of holds.
import {
  inOrder,
  type Listing,
  narrowedByAll,
  newestFirst,
  type Order,
  whereGiven,
} from '../../platform/database/paging';
import { valueIndex } from '../../platform/lists/indexes';
import type { Selection } from '../../platform/lists/selection';
import type { HoldFilter } from './api/hold.inputs';
import { Hold, HOLD_STATUSES, type HoldStatus, statusSql } from './hold.entity';

/** The account's holds, with the columns that the filter reads. */
const OF_ACCOUNT = `(
  SELECT tenant_id, hold_id AS id, status, expires_at FROM hold_shares
  WHERE account_code = :accountCode AND is_first_of_account
)`;

const NAMES_ACCOUNT = `(
  SELECT true FROM hold_shares WHERE hold_id = item.id AND tenant_id = :tenantId AND account_code = ? LIMIT 1
)`;

export function holdListing(order?: Order<'CREATED_AT'> | null): Listing<Hold> {
  return inOrder(newestFirst(Hold), order, { CREATED_AT: undefined });
}

export function selectHolds({ statuses, accountCode, externalId }: Readonly<HoldFilter>, now: Date): Selection<Hold> {
  const stored = statuses ? storedAs(statuses) : typeof accountCode === 'string' ? HOLD_STATUSES : undefined;
  const narrow = narrowedByAll<Hold>(
    (query) => query.setParameters({ now, accountCode }),
    whereGiven({
      'item.status = ANY (?)': stored,
      [`${statusSql(':now')} = ANY (?)`]: statuses,
      'item.external_id = ?': externalId,
      [NAMES_ACCOUNT]: accountCode,
    }),
  );
  if (typeof externalId === 'string') return { narrow, indexes: [valueIndex('item.external_id', externalId)] };
  const source = typeof accountCode === 'string' ? OF_ACCOUNT : undefined;
  return { narrow, indexes: [valueIndex('item.status', stored, { source })], countedIn: source };
}

function storedAs(statuses: HoldStatus[]): HoldStatus[] {
  return statuses.includes('EXPIRED') ? [...statuses, 'OPEN'] : statuses;
}
