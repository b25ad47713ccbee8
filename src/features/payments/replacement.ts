import { groupBy, pluck, present } from '../../platform/values/collections';
import { type Day, latest } from '../../platform/values/dates';
import { min, sum } from '../../platform/values/decimal';
import { describeMoney } from '../../platform/values/money';
import { found, Refusal } from '../../platform/values/refusal';
import type { Books } from '../../platform/writer/books';
import { lastDayOf } from '../invoices/movement-dates';
import type { Movement } from '../invoices/movement.entity';
import type { Change } from '../invoices/post-movements';
import { imbalancesOf } from '../ledger/exchange';
import { post } from '../ledger/post';
import { firstOpenDay } from '../ledger/posting-date';
import { undone } from './at-bank';
import type { LoadedPayments } from './loaded-payments';
import { amountLeft, planWithdrawal, withdrawalChanges } from './money-out';
import type { Ids } from './movement-lists';
import type { Payment } from './payment.entity';
import { reopenedBy, standingRefundIds } from './refund-history';
import type { Refund } from './refund.entity';
import { isOfRefund, isOfReversal, paidOut, refundedButNotTakenBack } from './standing';
import { backdateReversal } from './undo-history';

/** A refund that a replacement takes over, and the reversed payment that has it until then. */
export interface Inherited {
  refund: Refund;
  from: Payment;
}

type Replacement = Pick<Payment, 'customerId' | 'currency' | 'amount' | 'externalId'>;

const PATH = ['replacesPaymentId'];

/** Loads these payments and all that they replaced in turn, with their histories, refunds and invoices. */
export async function loadReplaceable(loaded: LoadedPayments, ids: Ids): Promise<void> {
  const all: Payment[] = [];
  for (let wanted = ids; wanted.some(Boolean);) {
    const payments = await loaded.loadWithHistories(wanted);
    all.push(...payments);
    wanted = pluck(payments, 'replacesPaymentId');
  }
  const histories = all.map(({ id }) => loaded.paymentHistories.of(id));
  await Promise.all([
    loaded.loadReplacementsOf(ids),
    loaded.loadRefunds(histories.flatMap(standingRefundIds)),
    loaded.loadInvoices(pluck(histories.flat(), 'invoiceId')),
    loaded.loadRecoveryAccountFor(all),
    loaded.bankSides.load(pluck(all, 'id')),
  ]);
}

export function requireReversed(loaded: LoadedPayments, replacedId: string): void {
  const payment = found(loaded.payments.get(replacedId), 'payment', PATH);
  if (!isWhollyReversed(loaded, payment)) {
    const message = 'That payment still stands. Reverse it before you replace it.';
    throw new Refusal('DUPLICATE_EXTERNAL_ID', PATH, message, payment.id);
  }
}

/** Refuses unless the new payment can take the old one's place. Returns the refunds that come with it, oldest first. */
export function checkReplacement(loaded: LoadedPayments, replacedId: string, replacement: Replacement): Inherited[] {
  const payment = found(loaded.payments.get(replacedId), 'payment', PATH);
  if (payment.externalId !== null && payment.externalId !== replacement.externalId) {
    throw new Refusal(
      'INVALID_INPUT',
      PATH,
      'A replacement must have the same externalId as the payment that it replaces.',
    );
  }
  const successor = loaded.replacements.get(replacedId);
  if (successor) {
    throw new Refusal('DUPLICATE', PATH, `Payment ${successor.id} has replaced that one already.`, successor.id);
  }

  const inherited = refundsBehind(loaded, replacedId);
  const refunds = pluck(inherited, 'refund');
  if (refunds.some(({ customerId }) => customerId !== replacement.customerId)) {
    throw new Refusal('INVALID_INPUT', ['customerId'], 'That payment has refunds, so its customer must stay the same.');
  }
  if (refunds.some(({ currency }) => currency !== replacement.currency)) {
    const message = 'That payment has refunds, so its currency must stay the same.';
    throw new Refusal('CURRENCY_MISMATCH', ['amount', 'currency'], message);
  }
  const refunded = sum(refunds, (refund) => refund.amount);
  if (refunded > replacement.amount) {
    const message = `${describeMoney(refunded, replacement.currency)} of that payment was refunded, so it cannot be less than that.`;
    throw new Refusal('INVALID_INPUT', ['amount', 'amount'], message);
  }
  return inherited;
}

/**
 * Of this payment and those before it, backdates the reversal of each that was in the books after the day on which
 * the replacement arrived. The money would count twice otherwise. Returns whether there was one.
 */
export function backdateReplaced(books: Books, loaded: LoadedPayments, replacedId: string | null, day: Day): boolean {
  const overlapping = withThoseReplaced(loaded, replacedId).filter(
    (payment) => isWhollyReversed(loaded, payment) && arrivesOrLeavesAfter(day, loaded.paymentHistories.of(payment.id)),
  );
  for (const payment of overlapping) {
    backdateReversal({ books, loaded, name: `payment ${payment.externalId ?? payment.id} replaced` }, payment);
  }
  return overlapping.length > 0;
}

function arrivesOrLeavesAfter(day: Day, history: readonly Movement[]): boolean {
  const later = history.filter(
    (movement) => movement.effectiveOn > day && (movement.kind === 'PAYMENT' || isOfReversal(movement)),
  );
  return [...groupBy(later, ({ effectiveOn }) => effectiveOn).values()].some((ofDay) => sum(ofDay, paidOut) !== 0n);
}

function isWhollyReversed(loaded: LoadedPayments, payment: Payment): boolean {
  const standing = loaded.standingOf(payment);
  return standing.reversedOn !== null && amountLeft(payment, standing) === 0n;
}

/** A payment and those that it replaced in turn, oldest first. */
function withThoseReplaced(loaded: LoadedPayments, paymentId: string | null): Payment[] {
  const payment = loaded.payments.get(paymentId);
  return payment ? [...withThoseReplaced(loaded, payment.replacesPaymentId), payment] : [];
}

/** The first release left a refund with its payment when that was replaced, so the earlier ones count too. */
function refundsBehind(loaded: LoadedPayments, replacedId: string): Inherited[] {
  return withThoseReplaced(loaded, replacedId).flatMap((from) =>
    standingRefundIds(loaded.paymentHistories.of(from.id)).map((id) => ({
      refund: present(loaded.refunds.get(id)),
      from,
    })),
  );
}

/**
 * Moves a refund to the replacement. It is no longer owed back, comes out of the replacement's account, and reopens
 * the invoices that it reopened before.
 */
export function inheritRefund(books: Books, loaded: LoadedPayments, { refund, from }: Inherited, to: Payment): void {
  const { amount } = refund;
  const ofRefund = loaded.paymentHistories.of(from.id).filter(({ documentId }) => documentId === refund.id);
  const missed = min(amount, refundedButNotTakenBack(loaded.standingOf(from)));
  const withdrawal = planWithdrawal(loaded, to, amount, reopenedBy(refund.id, ofRefund));

  const changes: Change[] = [
    { kind: 'REFUND_MOVED', paymentId: from.id, recovery: -amount },
    ...withdrawalChanges('REFUND', to, withdrawal, loaded.invoices),
  ];
  if (missed > 0n) changes.push({ kind: 'REFUND_TO_RECOVER', paymentId: from.id, recovery: missed });
  const owedBack = amount - missed;
  const otherSide = owedBack > 0n ? { [loaded.recoveryCode(books)]: -owedBack } : {};
  const atBank = loaded.bankSides.of(ofRefund.filter(({ kind }) => kind === 'REFUND'));
  const transfers = [
    // Only the first release, which knew no fees, missed anything.
    { payment: from, amount: owedBack, atBank: missed > 0n ? undefined : undone(atBank) },
    { payment: to, amount: -amount, atBank },
  ];

  loaded.post(
    books,
    {
      description: `Refund ${refund.externalId} moved to the corrected payment`,
      effectiveOn: latest(withdrawal.earliestDay, lastDayOf(ofRefund)),
      subject: refund,
      documentId: refund.id,
      changes,
      otherSide,
    },
    transfers,
  );
}

/**
 * A failed refund stays with its payment, but a fee or another rate may have left less coming back than went out.
 * Like the refunds that stand, that loss belongs in the replacement's account. Call it once they have moved.
 */
export function moveCostOfFailedRefunds(books: Books, loaded: LoadedPayments, to: Payment): void {
  const replaced = withThoseReplaced(loaded, to.replacesPaymentId);
  const from = replaced.at(-1);
  if (!from || from.accountCode === to.accountCode) return;
  const transactions = replaced.flatMap(({ id }) => [
    ...groupBy(loaded.paymentHistories.of(id), (movement) => movement.transactionSequence).values(),
  ]);
  const ofRefunds = transactions.filter((movements) => movements.some(isOfRefund));
  const costs = imbalancesOf(
    ofRefunds.flatMap((movements) => [
      loaded.bankSides.of(movements),
      { currency: present(movements[0]).currency, amount: sum(movements, paidOut) },
    ]),
  );
  if (costs.length === 0) return;
  post(books, {
    key: `REFUND_COST_MOVED_${to.id}`,
    description: 'Cost of failed refunds moved to the corrected payment',
    effectiveOn: firstOpenDay(books, latest(to.receivedOn, lastDayOf(ofRefunds.flat()))),
    lines: costs.flatMap(({ currency, amount }) => [
      { accountCode: from.accountCode, currency, amount: -amount },
      { accountCode: to.accountCode, currency, amount },
    ]),
  });
}
