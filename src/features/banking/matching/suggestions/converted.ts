// The line as payments that are in the books in the customer's currency, and that the bank converted.
import { groupBy, pluck, present } from '../../../../platform/values/collections';
import { sum } from '../../../../platform/values/decimal';
import { describeMoney } from '../../../../platform/values/money';
import { CASH } from '../../../payments/accounts';
import { type Arrival, couldBeOn } from '../arrivals';
import { isUnconverted } from '../converted-payments';
import type { Evidence } from './evidence';
import { doubtAfter, DOUBTS, IN_BOOKS } from './in-books';
import { isWithinPercent, LIKELY_FEE_PERCENT, MAX_FEE_PERCENT, type Proposal } from './suggestion';

/** Each such payment, and together all of one customer's whose invoices the line names. */
export function proposeConverted(evidence: Evidence): Proposal[] {
  const { clues, account } = evidence;
  if (clues.part.amount < 0n) return [];
  const arrivals = evidence.arrivals.filter(
    (each) =>
      // Marking an invoice as paid books to cash, unless someone chooses another account.
      ([account.accountCode, CASH].includes(each.accountCode) || isNamed(evidence, each)) &&
      isUnconverted(each, account.currency) &&
      couldBeOn(clues.day, each) &&
      !each.reversedOn &&
      each.amountRefunded === 0n,
  );
  const named = arrivals.filter((each) => isNamed(evidence, each));
  const together = groupBy(named, ({ customerId, currency }) => customerId + currency).values();
  return [...together, ...arrivals.map((each) => [each])].flatMap((group) => asConverted(evidence, group) ?? []);
}

function asConverted(evidence: Evidence, group: Arrival[]): Proposal | undefined {
  const { clues } = evidence;
  const { amount, charges, instructed } = clues.part;
  const first = present(group[0]);
  const { customerId, currency, receivedOn } = first;
  const total = sum(group, (each) => each.amount);
  const sent = instructed?.currency === currency ? instructed.amount : undefined;
  const worth = sent ?? evidence.atDaysRate(amount + (charges ?? 0n), currency, clues.day);
  if (worth !== undefined && !isWithinPercent(worth, total, MAX_FEE_PERCENT)) return undefined;
  // With no rate, or against the bank's word, only an invoice's number can tell that it is this money.
  const isAgainstBank = instructed !== null && sent !== total;
  if ((worth === undefined || isAgainstBank) && !isNamed(evidence, first)) return undefined;

  const isOff = worth !== undefined && !isWithinPercent(worth, total, LIKELY_FEE_PERCENT);
  const days = Math.max(...group.map((each) => clues.daysFrom(each.receivedOn)));
  const what = group.length > 1 ? `${group.length} payments` : `the payment on ${receivedOn}`;
  const booked = describeMoney(total, currency);
  return {
    kind: 'OTHER_ACCOUNT',
    summary: `It is in the books as ${booked}, which the bank converted: ${what} from ${evidence.nameOf(customerId)}.`,
    reasons: [
      IN_BOOKS,
      sent === total && { code: 'AMOUNT', text: `The bank says that ${booked} was sent.` },
      ...group.flatMap((each) => evidence.aboutPayment(each)),
    ],
    doubt: doubtAfter(days) + DOUBTS.otherAccount + (isOff ? DOUBTS.otherAmount : 0),
    parts: { movedPaymentIds: pluck(group, 'id') },
    customerId,
  };
}

function isNamed(evidence: Evidence, arrival: Arrival): boolean {
  return evidence.aboutPayment(arrival).length > evidence.aboutPayer(arrival.customerId).length;
}
