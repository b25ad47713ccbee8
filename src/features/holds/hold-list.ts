// The orders and filters of the list of holds.
import {
  inOrder,
  type Listing,
  narrowedByAll,
  newestFirst,
  type Order,
  whereGiven,
} from '../../platform/database/paging';
import { equalsInOrder, plannedApart } from '../../platform/database/planner';
import { firstIn, type IndexUse, type ListIndex } from '../../platform/lists/index-choice';
import { valueIndex } from '../../platform/lists/indexes';
import type { Selection } from '../../platform/lists/selection';
import { present } from '../../platform/values/collections';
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

// Each order is that of one index, which the planner therefore takes.
const LAPSED = `(
  SELECT id FROM holds WHERE tenant_id = :tenantId AND closed_at IS NULL AND expires_at <= :now ORDER BY expires_at
)`;
const WITH_EXTERNAL_ID = `
  SELECT id FROM holds WHERE ${equalsInOrder('external_id', ':externalId')} AND tenant_id = :tenantId ORDER BY external_id`;

export function holdListing(order?: Order<'CREATED_AT'> | null): Listing<Hold> {
  return inOrder(newestFirst(Hold), order, { CREATED_AT: undefined });
}

export function selectHolds({ statuses, accountCode, externalId }: Readonly<HoldFilter>, now: Date): Selection<Hold> {
  const source = typeof accountCode === 'string' ? OF_ACCOUNT : undefined;
  const wanted: readonly HoldStatus[] | undefined = statuses ?? (source ? HOLD_STATUSES : undefined);
  const needsLapsed = wanted?.includes('EXPIRED') && !wanted.includes('OPEN');
  const narrow = narrowedByAll<Hold>(
    (query) => query.setParameters({ now, accountCode, externalId }),
    whereGiven({
      'item.status = ANY (?)': needsLapsed ? [...present(wanted), 'OPEN'] : wanted,
      [`${statusSql(':now')} = ANY (?)`]: statuses,
      'item.external_id = ?': externalId,
      [NAMES_ACCOUNT]: accountCode,
    }),
  );
  if (typeof externalId === 'string') return { narrow, indexes: [() => among(WITH_EXTERNAL_ID)] };
  const byStatus = valueIndex('item.status', wanted, { source });
  return { narrow, indexes: [needsLapsed ? withLapsed(byStatus) : byStatus], countedIn: source };
}

/** Holds that have lapsed are still stored among the open ones. They are found by their expiry instead. */
function withLapsed(byStatus: ListIndex): ListIndex {
  return (search) => {
    const stored = present(byStatus(search).matches);
    const first = `SELECT found.key FROM ${present(stored.parts)}, LATERAL (${firstIn(search, stored)}) AS found`;
    return among(`${first} UNION ${LAPSED}`);
  };
}

function among(ids: string): IndexUse {
  const range = { parts: `${plannedApart(ids)} AS part (id)`, where: 'item.id = part.id', columns: [] };
  return { matches: range, inOrder: [range] };
}
