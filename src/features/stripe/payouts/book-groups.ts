// Brings the ledger to what `plan` says of each balance transaction. Judging one again posts nothing unless something
// has changed, and its row is marked in the commit that posts, so no crash or second worker can book it twice.
import { groupBy, halvesOf, present } from '../../../platform/values/collections';
import { addDays } from '../../../platform/values/dates';
import { Refusal } from '../../../platform/values/refusal';
import type { Books } from '../../../platform/writer/books';
import type { Operation } from '../../../platform/writer/operation';
import { postingDay } from '../posting-day';
import { bookArrival, failArrival, takeBackArrival } from './arrival';
import { isPayout, type Readable, StripeBalanceTransaction } from './balance-transaction.entity';
import { Group } from './group';
import type { PayoutSettings } from './payout-settings.entity';
import { plan } from './plan';
import { Postings } from './postings';
import { BOOKED, describe, type Progress, snapshotOf } from './progress';
import { loadRecords, recordKeyOf, type Records } from './records';
import { findPayoutSettings } from './settings';

export const bookBalanceTransactions: Operation<{ groupIds: string[] }, object> = {
  name: 'bookStripeBalanceTransactions',
  returns: {},

  async decide(books, { groupIds }) {
    await bookWhatMayBe(books, groupIds);
    return {};
  },
};

/** A group that the books refuse, such as a top-up from an account that is too low, must not hold up the others. */
async function bookWhatMayBe(books: Books, groupIds: string[]): Promise<void> {
  try {
    await books.attempt(() => bookGroups(books, groupIds));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (groupIds.length === 1) await postpone(books, groupIds, error);
    else for (const half of halvesOf(groupIds)) await bookWhatMayBe(books, half);
  }
}

async function postpone(books: Books, groupIds: string[], { message }: Refusal): Promise<void> {
  for (const item of await books.transaction.findAll(StripeBalanceTransaction, 'groupId', groupIds)) {
    if (item.status === 'DISMISSED' || item.status === 'LEFT_OUT') continue;
    books.update(item, { message, dueOn: addDays(books.today, 1) });
    // What has postings keeps the status that stands for them.
    if (item.status !== 'RECEIVED') continue;
    books.update(item, { status: 'WAITING', reason: 'REFUSED' });
    announce(books, item);
  }
}

export async function bookGroups(books: Books, groupIds: string[]): Promise<void> {
  const { transaction } = books;
  const items = await transaction.findAll(StripeBalanceTransaction, 'groupId', groupIds);
  const [settings, records, postings] = await Promise.all([
    findPayoutSettings(transaction).then(present),
    loadRecords(transaction, items),
    Postings.load(books, items),
  ]);

  for (const related of groupBy(items, ({ groupId }) => groupId).values()) {
    const group = new Group(related, settings.startsAt);
    for (const item of related) {
      const before = item.status;
      if (group.has(item)) {
        books.update(item, await book(books, postings, item, group, records));
      } else {
        await takeBackArrival(books, postings, item);
        postings.takeBack(item, 'transactionId');
        books.update(item, { ...BOOKED, ...whyLeftOut(item, settings) });
      }
      if (item.status !== before) announce(books, item);
      // The next payout must not take the same line or entry.
      if (isPayout(item)) await books.staging.writeStep();
    }
  }
}

async function book(
  books: Books,
  postings: Postings,
  item: Readable,
  group: Group,
  records: Records,
): Promise<Progress> {
  const planned = plan(item, group, records);
  const recordKey = recordKeyOf(item, records);
  if ('reason' in planned) {
    postings.takeBack(item, 'transactionId');
    return { ...BOOKED, ...planned, status: 'WAITING', recordKey };
  }

  const { lines, notBefore, recorded = 0n } = planned;
  const description = notBefore ? `Settlement of ${describe(item)}` : describe(item);
  postings.keep(item, 'transactionId', lines, postingDay(books, item, notBefore), description);
  if (!isPayout(item) || item.amount === 0n) return { ...BOOKED, recordKey, recorded };
  const failure = group.undoingOf(item);
  return failure ? failArrival(books, postings, item, failure) : bookArrival(books, postings, item);
}

function whyLeftOut(item: StripeBalanceTransaction, { startsOn, startsAt }: PayoutSettings): Partial<Progress> {
  const { status, message, amount, fee, stripeCurrency } = item;
  // A payout keeps the entry that was made for it by hand, or an equal one would take that for its own.
  const recordKey = isPayout(item) ? item.recordKey : null;
  if (status === 'DISMISSED') return { status, message, recordKey };
  if (item.occurredAt < startsAt) return { status: 'LEFT_OUT', message: `Booking starts on ${startsOn}.`, recordKey };
  if (item.kind === 'OTHER_BALANCE') return { status: 'LEFT_OUT', message: "It changed another of Stripe's balances." };
  return {
    status: 'WAITING',
    reason: 'AMOUNT_UNCLEAR',
    message: `Stripe's amount of ${amount} and fee of ${fee} in ${stripeCurrency} have no certain reading. Post it by hand, and dismiss this.`,
  };
}

function announce(books: Books, item: StripeBalanceTransaction): void {
  const { status, reason } = item;
  if (status === 'BOOKED') books.emit('stripe_balance_transaction.booked', snapshotOf(item));
  if (status === 'WAITING') books.emit('stripe_balance_transaction.waiting', { ...snapshotOf(item), reason });
}
