import { type Columns, csv } from '../../platform/exports/csv';
import type { Export } from '../../platform/exports/export';
import { exportedList } from '../../platform/exports/listed-records';
import { chunksOf } from '../../platform/values/collections';
import { money } from '../../platform/values/money';
import type { PostingLine } from '../ledger/post';
import { HoldFilter } from './api/hold.inputs';
import { holdListing, selectHolds } from './hold-list';
import { closedAtBy, heldLines, Hold, statusAt } from './hold.entity';

/** Each may have a thousand entries. */
const HOLDS_AT_ONCE = 20;

interface Row extends PostingLine {
  hold: Hold;
  line: number;
}

/** A row for each entry, as in the journal. */
export const HOLDS_CSV: Export = {
  name: 'holds.csv',
  mediaType: 'text/csv',
  entity: Hold,
  noun: 'holds',
  pagesById: true,
  list: exportedList({
    filter: HoldFilter,
    datedBy: 'placedAt',
    sortKeys: ['CREATED_AT'],
    listing: holdListing,
    select: (viewer, filter) => Promise.resolve(selectHolds(filter, viewer.now)),
  }),
  write: (extract, style) =>
    csv(style, columnsAt(extract.now), rowsOf(extract.records(Hold, 'placedAt', (_, holds) => Promise.resolve(holds)))),
};

function columnsAt(now: Date): Columns<Row> {
  return {
    hold_id: ({ hold }) => hold.id,
    status: ({ hold }) => statusAt(hold, now),
    placed_at: ({ hold }) => hold.placedAt.toISOString(),
    expires_at: ({ hold }) => hold.expiresAt?.toISOString() ?? null,
    closed_at: ({ hold }) => closedAtBy(hold, now)?.toISOString() ?? null,
    description: ({ hold }) => hold.description,
    line: ({ line }) => String(line),
    account_code: ({ accountCode }) => accountCode,
    currency: ({ currency }) => currency,
    amount: ({ amount, currency }) => money(amount, currency),
    transaction_id: ({ hold }) => hold.transactionId,
    external_id: ({ hold }) => hold.externalId,
    metadata: ({ hold, line }) => (hold.metadata && line === 1 ? JSON.stringify(hold.metadata) : null),
  };
}

async function* rowsOf(pages: AsyncGenerator<Hold[]>): AsyncGenerator<Row[]> {
  for await (const holds of pages) {
    for (const some of chunksOf(holds, HOLDS_AT_ONCE)) {
      yield some.flatMap((hold) => heldLines(hold).map((entry, index) => ({ ...entry, hold, line: index + 1 })));
    }
  }
}
