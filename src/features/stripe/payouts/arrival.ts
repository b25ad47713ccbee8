// A payout leaves Stripe's balance on one day and reaches the bank on another. This is its second posting.
import { pick, present } from '../../../platform/values/collections';
import { addDays, type Day, dayIn, daysApart, latest } from '../../../platform/values/dates';
import { abs } from '../../../platform/values/decimal';
import { describeMoney } from '../../../platform/values/money';
import type { Books } from '../../../platform/writer/books';
import { CASH } from '../../payments/accounts';
import { STRIPE_CLEARING } from '../accounts';
import { postingDay } from '../posting-day';
import { IN_TRANSIT } from './accounts';
import { type Payout, type Readable, StripeBalanceTransaction } from './balance-transaction.entity';
import { banks, type ExpectedLine } from './banks';
import { findPostedByHand, type ManualEntry } from './by-hand';
import { BOOKED, describe, type Progress } from './progress';
import type { Postings } from './postings';

/** How long after the day that Stripe expects a bank may show the money. */
const MAX_DAYS_LATE = 5;
const IF_OTHER_MONEY = "If that is other money, assign this to the bank's account.";

/** The best evidence decides: a matched line, an entry made by hand, a waiting line, and last Stripe's own date. */
export async function bookArrival(books: Books, postings: Postings, payout: Payout): Promise<Progress> {
  const { transaction, today } = books;
  const { assignedCode, arrivedIn, currency, amount } = payout;
  if (assignedCode && assignedCode !== arrivedIn) await takeBackArrival(books, postings, payout);
  const expected = expectedLine(books, payout);
  const sources = [STRIPE_CLEARING, postings.codeOf(IN_TRANSIT)];
  const entries = assignedCode ? [] : await findPostedByHand(transaction, payout, expected, sources);
  if (await isMatched(books, postings, payout)) return { ...(await checkForSecond(books, entries)), arrivedIn };

  function arrive(accountCode: string, day: Day, how = 'at the bank'): void {
    const lines = [
      { account: accountCode, currency, amount: -amount },
      { account: IN_TRANSIT, currency, amount },
    ];
    postings.keep(payout, 'arrivalId', lines, day, `${describe(payout)} ${how}`);
  }

  const byHand = entries.find(({ id }) => id === payout.recordKey) ?? nearest(entries, 'effectiveOn', expected.on);
  if (byHand) {
    // That entry has put the money in the bank, so this one gives it back to the account from which it was taken.
    arrive(byHand.accountCode, byHand.effectiveOn, 'was posted by hand');
    return checkForFees(payout, byHand);
  }

  const lines = await banks().findLines(transaction, expected);
  const fitting = assignedCode ? lines.filter(({ accountCode }) => accountCode === assignedCode) : lines;
  const line = nearest(fitting, 'bookedOn', expected.on);
  if (line && line.bookedOn <= today) {
    arrive(line.accountCode, line.bookedOn);
    const { sequence, effectiveOn } = present(postings.of(payout, 'arrivalId')).transaction;
    line.match(books, { transactionSequence: sequence, line: 1, amount: expected.amount, effectiveOn });
    return { ...BOOKED, arrivedIn: line.accountCode };
  }

  const dueOn = line?.bookedOn ?? null;
  if (expected.on > today) {
    postings.takeBack(payout, 'arrivalId');
    return { ...BOOKED, status: 'IN_TRANSIT', dueOn: dueOn && dueOn < expected.on ? dueOn : expected.on };
  }
  const accountCode = await accountFor(books, payout);
  if (accountCode) {
    arrive(accountCode, expected.on);
    return { ...BOOKED, arrivedIn: accountCode, dueOn };
  }
  postings.takeBack(payout, 'arrivalId');
  const message = `Several bank accounts are in ${currency}. Import the statement that has this money, or assign it to one.`;
  return { ...BOOKED, status: 'WAITING', reason: 'BANK_ACCOUNT_UNKNOWN', message, dueOn };
}

/** Only a person knows if an entry's fees are those that are booked here too, or are from before the first day. */
function checkForFees({ amount, currency }: Payout, entry: ManualEntry): Progress {
  if (entry.amount === amount) {
    return { ...BOOKED, recordKey: entry.id, message: `It was posted by hand, as ${entry.id}. ${IF_OTHER_MONEY}` };
  }
  const total = describeMoney(abs(entry.amount), currency);
  return waitFor(
    entry,
    `It was posted by hand, as ${entry.id}, but for ${total}. If the rest is fees since the first day, they count twice: reverse that entry. To keep it, dismiss this.`,
  );
}

/** For a payout whose line is matched. An entry with a bank line of its own is other money. */
async function checkForSecond({ transaction, today }: Books, entries: ManualEntry[]): Promise<Progress> {
  for (const entry of entries) {
    if (await banks().isMatched(transaction, entry.sequence)) continue;
    const advice = `It is matched to its bank line, and ${entry.id} posts it again. Reverse that entry.`;
    // An equal payout may yet take the entry, and no event tells of that.
    return { ...waitFor(entry, advice), dueOn: addDays(today, 1) };
  }
  return BOOKED;
}

function waitFor({ id }: ManualEntry, advice: string): Progress {
  const message = `${advice} ${IF_OTHER_MONEY}`;
  return { ...BOOKED, status: 'WAITING', reason: 'POSTED_BY_HAND', message, recordKey: id };
}

/** If the bank has shown the money, it did arrive, and its way back waits for a line of its own. */
export async function failArrival(
  books: Books,
  postings: Postings,
  payout: Payout,
  failure: Readable,
): Promise<Progress> {
  const hasArrived = await isMatched(books, postings, payout);
  postings.takeBack(payout, 'arrivalId', hasArrived ? postingDay(books, failure) : undefined);
  return { ...BOOKED, message: `It failed or was cancelled, and ${failure.stripeId} gave the money back.` };
}

/** Its line is freed for whatever the firm posts in its place. */
export async function takeBackArrival(books: Books, postings: Postings, item: StripeBalanceTransaction): Promise<void> {
  const standing = postings.of(item, 'arrivalId');
  if (!standing) return;
  await banks().unmatch(books, standing.transaction.sequence);
  postings.takeBack(item, 'arrivalId');
  await books.staging.writeStep();
}

async function isMatched({ transaction }: Books, postings: Postings, payout: Payout): Promise<boolean> {
  const standing = postings.of(payout, 'arrivalId');
  return standing !== undefined && banks().isMatched(transaction, standing.transaction.sequence);
}

function expectedLine({ tenant }: Books, { kind, occurredAt, arrivesOn, currency, amount }: Payout): ExpectedLine {
  const atStripe = dayIn(tenant.timeZone, occurredAt);
  // A top-up leaves the bank before Stripe has it.
  const on = kind === 'PAYOUT' ? latest(arrivesOn, atStripe) : arrivesOn;
  return {
    currency,
    amount: -amount,
    on,
    // The bank's day may be behind the tenant's.
    from: addDays(on < atStripe ? on : atStripe, -1),
    through: addDays(latest(on, atStripe), MAX_DAYS_LATE),
  };
}

/** For a payout that no bank line has shown. */
async function accountFor({ transaction }: Books, payout: Payout): Promise<string | undefined> {
  const chosen = payout.assignedCode ?? payout.arrivedIn;
  if (chosen) return chosen;
  const [first, second] = await banks().accountCodesIn(transaction, payout.currency);
  if (first && !second) return first;
  const earlier = await transaction
    .select(StripeBalanceTransaction)
    .andWhere('item.arrivesOn IS NOT NULL AND item.arrivedIn IS NOT NULL')
    .andWhere(
      'item.destination = :destination AND item.currency = :currency',
      pick(payout, ['destination', 'currency']),
    )
    .orderBy('item.id', 'DESC')
    .limit(1)
    .getOne();
  return earlier?.arrivedIn ?? (first ? undefined : CASH);
}

function nearest<Name extends string, Item extends Record<Name, Day>>(
  items: Item[],
  name: Name,
  day: Day,
): Item | undefined {
  return items.toSorted((left, right) => daysApart(left[name], day) - daysApart(right[name], day))[0];
}
