// A reversal leaves a match alone: the money did arrive, and the reversal waits for a line of its own. A correction says
// that the payment never was as entered, so its line follows the replacement if that brings the same money.
import type { Transaction } from '../../../platform/database/transaction';
import { groupBy, pluck, present } from '../../../platform/values/collections';
import type { PassOnMatch } from '../../payments/matched-payments';
import { BankLine } from '../bank-line.entity';
import { findArrivals } from './arrivals';
import { BankMatch } from './bank-match.entity';
import { MatchedPosting } from './matched-posting.entity';
import { releaseMatch, stagedPostings } from './matches';

export async function loadMatches(transaction: Transaction, paymentIds: string[]): Promise<PassOnMatch> {
  const arrivals = (await findArrivals(transaction, paymentIds)).filter(({ isMatched }) => isMatched);
  const ofArrivals = await transaction.findEach(
    MatchedPosting,
    'transactionSequence',
    pluck(arrivals, 'transactionSequence'),
  );
  const lineIds = pluck([...ofArrivals.values()], 'bankLineId');
  const [lines, matches, all] = await Promise.all([
    transaction.findEach(BankLine, 'id', lineIds),
    transaction.findEach(BankMatch, 'bankLineId', lineIds),
    transaction.findAll(MatchedPosting, 'bankLineId', lineIds),
  ]);
  const postingsOf = groupBy(all, ({ bankLineId }) => bankLineId);

  return (books, oldId, replacement) => {
    const old = arrivals.find(({ id }) => id === oldId);
    const posting = ofArrivals.get(old?.transactionSequence);
    const line = lines.get(posting?.bankLineId);
    if (!old || !posting || line?.status !== 'MATCHED') return;
    const postings = present(postingsOf.get(line.id));
    const account = { accountCode: old.accountCode, currency: old.postedCurrency };
    const entry = stagedPostings(books, account).get(replacement.transactionSequence);
    if (entry?.amount !== old.postedAmount) {
      releaseMatch(books, line, present(matches.get(line.id)), postings);
      return;
    }
    books.staging.delete(posting);
    postings[postings.indexOf(posting)] = books.insert(MatchedPosting, {
      bankLineId: line.id,
      booking: posting.booking,
      payerAccount: posting.payerAccount,
      transactionSequence: entry.transactionSequence,
      line: entry.line,
      effectiveOn: entry.effectiveOn,
      recordId: replacement.id,
      customerId: replacement.customerId,
      paymentAmount: replacement.amount,
    });
  };
}
