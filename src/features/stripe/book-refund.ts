import { pluck } from '../../platform/values/collections';
import { min, sum } from '../../platform/values/decimal';
import { describeMoney, toMoneyInput } from '../../platform/values/money';
import type { Books } from '../../platform/writer/books';
import { Invoice } from '../invoices/invoice.entity';
import { Movement } from '../invoices/movement.entity';
import { allocatePayment } from '../payments/allocate-payment';
import { failRefund } from '../payments/fail-refund';
import { LoadedPayments } from '../payments/loaded-payments';
import { shareOut } from '../payments/money-in';
import { amountLeft, planWithdrawal } from '../payments/money-out';
import { failedOn, refundedPaymentId } from '../payments/refund-history';
import { refundPayment } from '../payments/refund-payment';
import type { Refund } from '../payments/refund.entity';
import { findStanding, standingOf } from '../payments/standing';
import { amountOf } from './amounts';
import {
  BOOKED,
  type BookingResult,
  compareWithBooked,
  unclearAmount,
  waiting,
  waitingForPayment,
} from './booking-result';
import { findPayment, findRefund } from './find-booked';
import { waitIfRefundedByHand } from './look-alikes';
import { postingDay } from './posting-day';
import type { StripeEvent } from './stripe-event.entity';
import { hasFailed, isUncapturedPart } from './uncaptured';

const VOID: BookingResult = { status: 'VOID', reason: null, message: 'The refund failed without having been booked.' };

const RELEASED: BookingResult = {
  status: 'RELEASED',
  reason: null,
  message: 'Stripe released money that was held on a card and never captured.',
};

export async function bookRefund(books: Books, event: StripeEvent, related: StripeEvent[]): Promise<BookingResult> {
  if (isUncapturedPart(event, related)) {
    await undoIfBooked(books, event);
    return RELEASED;
  }
  const result = await tryRefund(books, event);
  // A refund that came back nets to nothing, so it need not wait, as for money that a second refund has since taken.
  const mayBeInBooks = result.reason === 'AMOUNT_MISMATCH' || result.reason === 'POSSIBLE_DUPLICATE';
  return hasFailed(event, related) && result.status === 'WAITING' && !mayBeInBooks ? VOID : result;
}

/** A release was booked as a refund if it came before the capture's event, and found a payment that the firm had recorded. */
export async function undoIfBooked(books: Books, release: StripeEvent): Promise<void> {
  const mistaken = await findRefund(books.transaction, release);
  if (mistaken) await undoRefund(books, release, mistaken);
}

async function tryRefund(books: Books, event: StripeEvent): Promise<BookingResult> {
  const { transaction } = books;
  const refund = await findRefund(transaction, event);
  if (refund) return compareWithBooked(event, refund);

  const payment = await findPayment(transaction, event);
  // A cancelled hold has no payment, and its Refund takes nothing from the balance.
  if (!payment) return event.isOffBalance ? RELEASED : waitingForPayment(event);
  const told = amountOf(event);
  if (!told) return unclearAmount(event, `call refundPayment with the externalId ${event.objectId}`);
  if (told.currency !== payment.currency) {
    return waiting(
      'CURRENCY_MISMATCH',
      `Payment ${payment.id} is in ${payment.currency} and the refund in ${told.currency}.`,
    );
  }
  const loaded = new LoadedPayments(transaction);
  await loaded.loadWithHistories([payment.id]);
  const [history, standing] = [loaded.paymentHistories.of(payment.id), loaded.standingOf(payment)];
  const doubt = event.isSameMoney === false ? undefined : await waitIfRefundedByHand(transaction, history, told);
  if (doubt) return doubt;
  if (standing.reversedOn) {
    return waiting('PAYMENT_REVERSED', `Payment ${payment.id} was reversed. This refund waits for its replacement.`);
  }
  const left = amountLeft(payment, standing);
  if (told.amount > left) {
    return waiting(
      'AMOUNT_TOO_LARGE',
      `Only ${describeMoney(left, payment.currency)} of payment ${payment.id} is left to refund.`,
    );
  }

  await books.run(refundPayment, {
    paymentId: payment.id,
    amount: toMoneyInput(told),
    externalId: event.objectId,
    refundedOn: postingDay(books, event, planWithdrawal(loaded, payment, told.amount).earliestDay),
  });
  return BOOKED;
}

export async function bookRefundFailure(books: Books, event: StripeEvent): Promise<BookingResult> {
  const refund = await findRefund(books.transaction, event);
  if (!refund) return VOID;
  await undoRefund(books, event, refund);
  return BOOKED;
}

async function undoRefund(books: Books, event: StripeEvent, refund: Refund): Promise<void> {
  const movements = await books.transaction.findAll(Movement, 'documentId', [refund.id]);
  if (failedOn(movements, refund.id)) return;

  const paymentId = refundedPaymentId(movements);
  const { reversedOn } = await findStanding(books.transaction, paymentId);
  const effectiveOn = postingDay(books, event, reversedOn, ...pluck(movements, 'effectiveOn'));
  await books.run(failRefund, { refundId: refund.id, effectiveOn });
  await repayReopenedInvoices(books, event, paymentId, refund);
}

/**
 * Of two refunds, the one booked first takes the payment's credit and the other reopens its invoice.
 * If the first then fails, its money goes to that invoice, or the balances would depend on the order of events.
 */
async function repayReopenedInvoices(
  books: Books,
  event: StripeEvent,
  paymentId: string,
  { currency, amount }: Refund,
): Promise<void> {
  const history = await books.transaction.findAll(Movement, 'paymentId', [paymentId]);
  const { amountUnapplied, lastUnappliedOn } = standingOf(history);
  const byRefunds = history.filter(({ kind }) => kind === 'REFUND' || kind === 'REFUND_FAILURE');
  const invoices = await books.transaction.findAll(Invoice, 'id', pluck(byRefunds, 'invoiceId'));
  const shares = shareOut(
    min(amount, amountUnapplied),
    invoices.map((invoice) => ({
      invoice,
      amount: sum(byRefunds, ({ invoiceId, dueChange }) => (invoiceId === invoice.id ? dueChange : 0n)),
    })),
  );
  if (shares.length === 0) return;

  const allocations = shares.map((share) => ({
    invoiceId: share.invoice.id,
    amount: toMoneyInput({ amount: share.amount, currency }).amount,
  }));
  const effectiveOn = postingDay(
    books,
    event,
    lastUnappliedOn,
    ...shares.flatMap(({ invoice, amount: share }) => [
      invoice.lastRaisedOn,
      share > invoice.amountDue ? invoice.writtenOffOn : null,
    ]),
  );
  await books.run(allocatePayment, { paymentId, allocations, effectiveOn });
}
