import type { Transaction } from '../../platform/database/transaction';
import { indexBy } from '../../platform/values/collections';
import { toMoneyInput } from '../../platform/values/money';
import type { Books } from '../../platform/writer/books';
import type { Plain } from '../../platform/writer/operation';
import { Invoice } from '../invoices/invoice.entity';
import type { RecordPaymentInput } from '../payments/api/payment.inputs';
import type { Payment } from '../payments/payment.entity';
import { recordPayment } from '../payments/record-payment';
import { findStanding } from '../payments/standing';
import { STRIPE_CLEARING } from './accounts';
import { type Amount, amountOf } from './amounts';
import { undoIfBooked } from './book-refund';
import { BOOKED, type BookingResult, compareWithBooked, unclearAmount, waiting } from './booking-result';
import { findPayment, isReversed } from './find-booked';
import { waitIfPaidByHand } from './look-alikes';
import { postingDay } from './posting-day';
import type { StripeEvent } from './stripe-event.entity';
import { releaseOf } from './uncaptured';

interface Payee extends Pick<RecordPaymentInput, 'customerId' | 'invoiceIds'> {
  /** The reversed payment that stood for this money. */
  replaced?: Payment;
}

export async function bookPayment(books: Books, event: StripeEvent, related: StripeEvent[]): Promise<BookingResult> {
  const { transaction } = books;
  const payment = await findPayment(transaction, event);
  if (payment && payment.id !== event.replacesPaymentId) {
    // Once one event of a payment is accounted for, a reversal is the firm's answer to all of them.
    const isNews = !related.some(({ kind, status }) => kind === 'PAYMENT' && status === 'BOOKED');
    return isNews && (await isReversed(transaction, payment))
      ? waiting(
          'PAYMENT_REVERSED',
          `Payment ${payment.id} stood for this money, but was reversed. Assign this event to book the money again, or dismiss it.`,
        )
      : compareWithBooked(event, payment);
  }

  const amount = amountOf(event);
  if (!amount) return unclearAmount(event, `call recordPayment with the externalId ${event.paymentIntentId}`);
  const reference = event.invoiceReference;
  if (reference === null) {
    return waiting('NO_INVOICE_NAMED', 'The payment names no invoice in metadata.invoice_id or client_reference_id.');
  }
  const [invoice, another] = await findInvoicesNamed(transaction, reference);
  const quoted = JSON.stringify(reference);
  if (!invoice) return waiting('UNKNOWN_INVOICE', `No invoice has the id, externalId or number ${quoted}.`);
  if (another) {
    return waiting('UNKNOWN_INVOICE', `${quoted} names both ${invoice.id} and ${another.id}. Assign it to one.`);
  }
  const obstacle = obstacleIn(invoice, amount);
  if (obstacle) return obstacle;
  const doubt = event.isSameMoney === false ? undefined : await waitIfPaidByHand(transaction, invoice, amount);
  if (doubt) return doubt;

  const payee = { customerId: invoice.customerId, invoiceIds: [invoice.id], replaced: payment };
  await recordStripePayment(books, event, related, amount, payee);
  return BOOKED;
}

async function findInvoicesNamed(transaction: Transaction, reference: string): Promise<Invoice[]> {
  const names = ['id', 'externalId', 'number'] as const;
  const matches = await Promise.all(names.map((name) => transaction.findAll(Invoice, name, [reference])));
  return [...indexBy(matches.flat(), ({ id }) => id).values()];
}

/** An invoice with nothing due is no obstacle: the money becomes its customer's credit. */
export function obstacleIn(invoice: Invoice, { currency }: Amount): BookingResult | undefined {
  const name = invoice.number ?? invoice.id;
  if (invoice.currency !== currency) {
    return waiting(
      'CURRENCY_MISMATCH',
      `Invoice ${name} is in ${invoice.currency} and the payment in ${currency}. Assign it to an invoice in ${currency}, or to the customer.`,
    );
  }
  return invoice.status === 'DRAFT'
    ? waiting('INVOICE_NOT_SENT', `Invoice ${name} is a draft. Send it first.`)
    : undefined;
}

export async function recordStripePayment(
  books: Books,
  event: StripeEvent,
  related: StripeEvent[],
  amount: Amount,
  { replaced, ...payee }: Payee,
): Promise<void> {
  // First, or the new payment would have to be large enough to take the release over as a refund.
  for (const release of replaced ? related.map((capture) => releaseOf(capture, related)) : []) {
    if (release) await undoIfBooked(books, release);
  }
  // The days before the reversal stay as the firm left them.
  const reversedOn = replaced && (await findStanding(books.transaction, replaced.id)).reversedOn;
  const input: Plain<RecordPaymentInput> = {
    ...payee,
    amount: toMoneyInput(amount),
    externalId: replaced?.externalId ?? event.paymentIntentId,
    replacesPaymentId: replaced?.id,
    receivedOn: postingDay(books, event, reversedOn),
    accountCode: STRIPE_CLEARING,
  };
  await books.run(recordPayment, input);
}
