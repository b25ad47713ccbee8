import type { Books } from '../books/books';
import type { Invoice } from '../invoices/invoice.entity';
import type { Movement } from '../invoices/movement.entity';
import { announceAmounts, type Change, postMovements } from '../invoices/post-movements';
import { groupBy, pluck, present } from '../values/collections';
import { type Day, latest } from '../values/dates';
import { min, sum } from '../values/decimal';
import { Payment } from './payment.entity';
import { paymentSnapshot } from './standing';

/** Part of a payment, for one invoice. */
export interface Share {
  invoice: Invoice;
  amount: bigint;
}

type PaymentIdentity = Pick<Payment, 'id' | 'customerId' | 'currency' | 'accountCode'>;

interface Arrival {
  kind: 'PAYMENT' | 'REFUND_FAILURE';
  key: string;
  description: string;
  documentId?: string;
  on: Day;
  amount: bigint;
  shares: Share[];
}

/**
 * Books money on the day that it arrived. What no invoice takes becomes credit. So does a share for
 * an invoice that was not yet due that day, until a second transaction applies it on the first day it was.
 */
export function bookArrival(
  books: Books,
  payment: PaymentIdentity,
  { kind, key, description, documentId, on, amount, shares }: Arrival,
): Movement[] {
  const byDay = groupBy(shares, ({ invoice }) => latest(on, invoice.lastRaisedOn));
  const atOnce = byDay.get(on) ?? [];
  byDay.delete(on);

  const changes: Change[] = atOnce.map((share) => ({
    kind,
    paymentId: payment.id,
    invoice: share.invoice,
    due: -share.amount,
  }));
  const credit = amount - sum(atOnce, (share) => share.amount);
  if (credit > 0n) changes.push({ kind, paymentId: payment.id, credit });

  const { movements } = postMovements(books, {
    key,
    description,
    documentId,
    effectiveOn: on,
    subject: payment,
    changes,
    otherSide: { [payment.accountCode]: amount },
  });
  return [...movements, ...[...byDay].flatMap(([day, later]) => applyCredit(books, payment, later, day))];
}

export function applyCredit(books: Books, payment: PaymentIdentity, shares: Share[], effectiveOn: Day): Movement[] {
  const changes = shares.map(({ invoice, amount }): Change => ({
    kind: 'ALLOCATION',
    paymentId: payment.id,
    invoice,
    due: -amount,
    credit: -amount,
  }));
  return postMovements(books, {
    description: `Credit applied to ${describeInvoices(shares)}`,
    effectiveOn,
    subject: payment,
    changes,
  }).movements;
}

/** Records a new payment with its transactions and events. */
export function stagePayment(
  books: Books,
  details: Omit<Payment, 'tenantId' | 'id' | 'transactionSequence'>,
  shares: Share[],
  key?: string,
): Payment {
  const id = books.newId(Payment);
  const history = bookArrival(
    books,
    { id, ...details },
    {
      kind: 'PAYMENT',
      key: key ?? `PAYMENT_RECEIPT_${id}`,
      description: shares.length > 0 ? `Payment for ${describeInvoices(shares)}` : 'Payment on account',
      on: details.receivedOn,
      amount: details.amount,
      shares,
    },
  );
  const payment = books.insert(Payment, {
    id,
    transactionSequence: present(history[0]).transactionSequence,
    ...details,
  });
  books.emit('payment.recorded', paymentSnapshot(payment, history));
  announceAmounts(books, pluck(shares, 'invoice'));
  return payment;
}

/** Gives each invoice in turn as much as it has due, while the money lasts. */
export function shareOut(amount: bigint, wishes: Share[]): Share[] {
  let left = amount;
  return wishes.flatMap(({ invoice, amount: wished }) => {
    const share = min(left, min(wished, invoice.amountDue));
    left -= share;
    return share > 0n ? [{ invoice, amount: share }] : [];
  });
}

function describeInvoices(shares: Share[]): string {
  return shares.length === 1 ? `invoice ${present(shares[0]?.invoice.number)}` : `${shares.length} invoices`;
}
