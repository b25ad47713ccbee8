// The line as money that is in the books already.
import { groupBy, pluck } from '../../../../platform/values/collections';
import { sum } from '../../../../platform/values/decimal';
import { describeMoney } from '../../../../platform/values/money';
import { entryId } from '../../../ledger/ledger-entry.entity';
import { type Arrival, couldBeOn } from '../arrivals';
import { FEW_DAYS, MAX_DAYS_APART } from '../matches';
import type { Posting } from '../postings';
import type { Evidence } from './evidence';
import { smallestGroup } from './smallest-group';
import type { Proposal, Reason } from './suggestion';

/** Among more, some add up by chance. */
const MAX_STRANGERS = 12;
export const DOUBTS = { otherAccount: 5, otherAmount: 20, chanceSum: 15, otherPayer: 55, farApart: 75 };
export const IN_BOOKS: Reason = { code: 'IN_BOOKS', text: 'The books have this money, and no line for it.' };

/** An unmatched posting on the line's account. */
interface Found {
  id: string;
  amount: bigint;
  days: number;
  summary: string;
  customerId: string | null;
  reasons: Reason[];
}

export function proposeInBooks(evidence: Evidence, open: Posting[]): Proposal[] {
  const { clues, account } = evidence;
  const { amount } = clues.part;
  const arrivals = evidence.arrivals.filter(
    (each) => amount > 0n && each.postedCurrency === account.currency && couldBeOn(clues.day, each),
  );
  const here = arrivals
    .filter(({ accountCode }) => accountCode === account.accountCode)
    .map((each) => fromArrival(evidence, each));
  const near = open
    .filter((posting) => posting.amount * amount > 0n && clues.daysFrom(posting.effectiveOn) <= MAX_DAYS_APART)
    .map((posting) => fromPosting(evidence, posting));
  const all = [...new Map([...near, ...here].map((each) => [each.id, each])).values()].sort(
    (left, right) => left.days - right.days,
  );

  const singles = all.filter((each) => each.amount === amount).map((each) => [each]);
  const elsewhere = arrivals.filter(
    (each) => each.accountCode !== account.accountCode && each.postedAmount === amount && !each.reversedOn,
  );
  return [
    ...(singles.length > 0 ? singles : groupsIn(all, amount)).map((group) => inBooks(evidence, group)),
    ...elsewhere.map((arrival) => inOtherAccount(evidence, arrival)),
  ];
}

/** One customer's postings, those of one day, or any that are near. */
function groupsIn(all: Found[], total: bigint): Found[][] {
  const known = [
    ...groupBy(
      all.filter(({ reasons }) => reasons.length > 0),
      ({ customerId }) => customerId,
    ).values(),
  ];
  const near = all.filter(({ days }) => days <= FEW_DAYS);
  const whole = [...known, ...groupBy(near, ({ days }) => days).values()].filter(
    (pool) => sum(pool, ({ amount }) => amount) === total,
  );
  const chosen = [...known, near.slice(0, MAX_STRANGERS)].flatMap((pool) => {
    const group = smallestGroup(pool, ({ amount }) => amount, total);
    return group ? [group] : [];
  });
  return [...whole, ...chosen];
}

function inBooks({ account, pointsAtSomeone }: Evidence, group: Found[]): Proposal {
  const [first, second] = group;
  const isOnePayer = group.every(({ customerId }) => customerId === first?.customerId);
  const days = Math.max(...pluck(group, 'days'));
  const isUnexplained = group.some(({ reasons }) => reasons.length === 0);
  const isSomeoneElses = pointsAtSomeone && group.some(({ customerId, reasons }) => customerId && reasons.length === 0);
  const total = describeMoney(
    sum(group, ({ amount }) => amount),
    account.currency,
  );
  return {
    kind: 'IN_BOOKS',
    summary: `It is in the books already: ${group
      .slice(0, 5)
      .map(({ summary }) => summary)
      .join('; ')}${group.length > 5 ? `; and ${group.length - 5} more` : ''}.`,
    reasons: [
      IN_BOOKS,
      second ? { code: 'SUM', text: `These ${group.length} postings add up to ${total}.` } : sameAmount(days),
      ...(isOnePayer ? group.flatMap(({ reasons }) => reasons) : []),
    ],
    doubt:
      doubtAfter(days) + (second && isUnexplained ? DOUBTS.chanceSum : 0) + (isSomeoneElses ? DOUBTS.otherPayer : 0),
    parts: { postingIds: pluck(group, 'id').sort() },
    customerId: isOnePayer ? first?.customerId : null,
  };
}

function inOtherAccount(evidence: Evidence, arrival: Arrival): Proposal {
  const { summary, days, reasons } = fromArrival(evidence, arrival);
  return {
    kind: 'OTHER_ACCOUNT',
    summary: `It was entered for the account ${arrival.accountCode}, and moves to this one: ${summary}.`,
    reasons: [IN_BOOKS, sameAmount(days), ...reasons],
    doubt: doubtAfter(days) + DOUBTS.otherAccount,
    parts: { movedPaymentIds: [arrival.id] },
    customerId: arrival.customerId,
  };
}

/** A customer who pays the same each month has such a payment a month back, which is not this line. */
export function doubtAfter(days: number): number {
  return days <= FEW_DAYS ? days : Math.min(2 * days, DOUBTS.farApart);
}

function sameAmount(days: number): Reason {
  return {
    code: 'AMOUNT',
    text: `The amounts are equal, ${days === 0 ? 'on the same day' : days === 1 ? 'a day apart' : `${days} days apart`}.`,
  };
}

function fromArrival(evidence: Evidence, arrival: Arrival): Found {
  const { customerId, receivedOn, postedAmount, reversedOn } = arrival;
  const reversed = reversedOn ? `, which was reversed on ${reversedOn}` : '';
  return {
    id: entryId({ ...arrival, tenantId: evidence.account.tenantId }),
    amount: postedAmount,
    days: evidence.clues.daysFrom(receivedOn),
    summary: `the payment from ${evidence.nameOf(customerId)} on ${receivedOn}${reversed}`,
    customerId,
    // The line's own invoices may be those that this payment failed to name.
    reasons: [...evidence.aboutPayment(arrival), ...aboutInvoicesOf(evidence, arrival)],
  };
}

function aboutInvoicesOf({ clues, invoices }: Evidence, { customerId, amountUnapplied }: Arrival): Reason[] {
  const theirs = amountUnapplied > 0n ? invoices.filter((invoice) => invoice.customerId === customerId) : [];
  return theirs.flatMap((invoice) => clues.about(invoice) ?? []);
}

function fromPosting(evidence: Evidence, posting: Posting): Found {
  const { paymentId, customerId, effectiveOn, amount, description } = posting;
  return {
    id: entryId(posting),
    amount,
    days: evidence.clues.daysFrom(effectiveOn),
    summary: `"${description}" on ${effectiveOn}`,
    customerId,
    reasons: paymentId && customerId ? evidence.aboutPayment({ id: paymentId, customerId }) : [],
  };
}
