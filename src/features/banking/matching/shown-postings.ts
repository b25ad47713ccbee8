import type { Transaction } from '../../../platform/database/transaction';
import { groupBy, indexBy, pluck, present } from '../../../platform/values/collections';
import { daysApart } from '../../../platform/values/dates';
import { entryId, LedgerEntry } from '../../ledger/ledger-entry.entity';
import type { BankAccount } from '../bank-account.entity';
import type { BankLine } from '../bank-line.entity';
import { MatchedPosting } from './matched-posting.entity';
import { findOpenPostings } from './open-postings';
import { type Posting, withSources } from './postings';

export const MAX_CANDIDATE_DAYS = 45;
export const MAX_CANDIDATES = 250;
const LIMITS = { read: 2_000, found: 50 };

export type ShownPosting = Posting & { id: string; wasBooked: boolean };

export async function findPostingsOfLines(
  transaction: Transaction,
  lineIds: readonly string[],
): Promise<ShownPosting[][]> {
  const matched = await transaction.findAll(MatchedPosting, 'bankLineId', lineIds);
  const entries = indexBy(
    await transaction.findAll(LedgerEntry, 'transactionSequence', pluck(matched, 'transactionSequence')),
    entryId,
  );
  const postings = await withSources(
    transaction,
    matched.map((each) => {
      const id = entryId(each);
      return Object.assign(
        { id, bankLineId: each.bankLineId, wasBooked: each.booking !== null },
        present(entries.get(id)),
      );
    }),
  );
  const byLine = groupBy(postings, ({ bankLineId }) => bankLineId);
  return lineIds.map((id) => byLine.get(id) ?? []);
}

export async function findCandidates(
  transaction: Transaction,
  account: BankAccount,
  { amount, bookedOn }: BankLine,
): Promise<ShownPosting[]> {
  const search = { around: [bookedOn], days: MAX_CANDIDATE_DAYS, limits: LIMITS };
  const found = await Promise.all([
    findOpenPostings(transaction, account, { ...search, amounts: [amount] }),
    findOpenPostings(transaction, account, search),
  ]);
  const distance = (posting: Posting): number =>
    daysApart(posting.effectiveOn, bookedOn) - (posting.amount === amount ? MAX_CANDIDATE_DAYS + 1 : 0);
  return [...indexBy(found.flat(), entryId)]
    .map(([id, posting]) => ({ ...posting, id, wasBooked: false }))
    .sort((left, right) => distance(left) - distance(right))
    .slice(0, MAX_CANDIDATES);
}
