import type { Books } from '../books/books';
import { Invoice } from '../invoices/invoice.entity';
import { Movement } from '../invoices/movement.entity';
import { allocatePayment } from '../payments/allocations';
import { shareOut } from '../payments/money-in';
import { amountLeft, planWithdrawal } from '../payments/money-out';
import { Refund } from '../payments/refund.entity';
import { failRefund, refundPayment } from '../payments/refunds';
import { failedOn, lastUnappliedOn, standingOf } from '../payments/standing';
import { min, sum } from '../values/decimal';
import { describeMoney } from '../values/money';
import { amountOf, toMoneyInput } from './amounts';
import { findPayment } from './book-payment';
import { flushStep, postingDay } from './booking-step';
import type { StripeEvent } from './stripe-event.entity';
import { BOOKED, compareWithBooked, unclearAmount, type Verdict, waiting, waitingForPayment } from './verdict';

const VOID: Verdict = { status: 'VOID', reason: null, message: 'The refund failed without having been booked.' };

export async function bookRefund(books: Books, event: StripeEvent, related: StripeEvent[]): Promise<Verdict> {
  const verdict = await tryRefund(books, event);
  // A refund that came back nets to nothing, so it need not wait, as for money that a second refund has since taken.
  const hasFailed = related.some(({ kind, objectId }) => kind === 'REFUND_FAILURE' && objectId === event.objectId);
  return hasFailed && verdict.status === 'WAITING' && verdict.reason !== 'AMOUNT_MISMATCH' ? VOID : verdict;
}

async function tryRefund(books: Books, event: StripeEvent): Promise<Verdict> {
  const { transaction } = books;
  const [refund] = await transaction.findAll(Refund, 'externalId', [event.objectId]);
  if (refund) return compareWithBooked(event, refund);

  const payment = await findPayment(transaction, event);
  if (!payment) return waitingForPayment(event);
  const told = amountOf(event);
  if (!told) return unclearAmount(event, `call refundPayment with the externalId ${event.objectId}`);
  if (told.currency !== payment.currency) {
    return waiting(
      'CURRENCY_MISMATCH',
      `Payment ${payment.id} is in ${payment.currency} and the refund in ${told.currency}.`,
    );
  }
  const history = await transaction.findAll(Movement, 'paymentId', [payment.id]);
  const left = amountLeft(payment, history);
  if (told.amount > left) {
    return waiting(
      'AMOUNT_TOO_LARGE',
      `Only ${describeMoney(left, payment.currency)} of payment ${payment.id} is left to refund.`,
    );
  }

  await refundPayment.decide(
    books,
    {
      paymentId: payment.id,
      amount: toMoneyInput(told),
      externalId: event.objectId,
      refundedOn: postingDay(books, event, planWithdrawal(payment, history, told.amount).earliestDay),
    },
    undefined,
  );
  return BOOKED;
}

export async function bookRefundFailure(books: Books, event: StripeEvent): Promise<Verdict> {
  const { transaction } = books;
  const [refund] = await transaction.findAll(Refund, 'externalId', [event.objectId]);
  if (!refund) return VOID;
  if (failedOn(await transaction.findAll(Movement, 'paymentId', [refund.paymentId]), refund.id)) return BOOKED;

  const effectiveOn = postingDay(books, event, refund.refundedOn);
  await failRefund.decide(books, { refundId: refund.id, effectiveOn }, undefined);
  await flushStep(books);
  await repayReopenedInvoices(books, event, refund);
  return BOOKED;
}

/**
 * Of two refunds, the one booked first takes the payment's credit and the other reopens its invoice.
 * If the first then fails, its money goes to that invoice, or the balances would depend on the order of events.
 */
async function repayReopenedInvoices(
  books: Books,
  event: StripeEvent,
  { paymentId, currency, amount }: Refund,
): Promise<void> {
  const history = await books.transaction.findAll(Movement, 'paymentId', [paymentId]);
  const byRefunds = history.filter(({ kind }) => kind === 'REFUND' || kind === 'REFUND_FAILURE');
  const invoices = await books.transaction.findAll(
    Invoice,
    'id',
    byRefunds.map(({ invoiceId }) => invoiceId ?? undefined),
  );
  const shares = shareOut(
    min(amount, standingOf(history).amountUnapplied),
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
    lastUnappliedOn(history),
    ...shares.map(({ invoice }) => invoice.lastRaisedOn),
  );
  await allocatePayment.decide(books, { paymentId, allocations, effectiveOn }, undefined);
}
