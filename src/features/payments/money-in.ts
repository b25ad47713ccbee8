import { groupBy, pluck, present } from '../../platform/values/collections';
import { type Day, latest } from '../../platform/values/dates';
import { min, sum } from '../../platform/values/decimal';
import type { Books } from '../../platform/writer/books';
import { BAD_DEBT } from '../invoices/accounts';
import type { Invoice } from '../invoices/invoice.entity';
import type { Change, MovementPosting } from '../invoices/post-movements';
import type { AtBank } from './at-bank';
import type { Transfer } from './bank-sides';
import { RECEIPT_KEY } from './ledger-keys';
import type { LoadedPayments, PaymentDetails } from './loaded-payments';
import type { Payment } from './payment.entity';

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
  atBank?: AtBank;
  shares: Share[];
}

/** A share, or the part of one that either is due or was written off. */
interface Part extends Share {
  wasWrittenOff: boolean;
}

/**
 * Books money on the day that it arrived. What no invoice takes becomes credit. So does a share for
 * an invoice that was not yet due that day, until a second transaction applies it on the first day it was.
 */
export function bookArrival(
  books: Books,
  loaded: LoadedPayments,
  payment: PaymentIdentity,
  { kind, key, description, documentId, on, amount, atBank, shares }: Arrival,
): void {
  const byDay = partsByDay(shares, on);
  const atOnce = byDay.get(on) ?? [];
  byDay.delete(on);

  const changes = atOnce.map((part): Change => ({
    kind,
    paymentId: payment.id,
    invoice: part.invoice,
    due: -part.amount,
  }));
  const credit = amount - sum(atOnce, (part) => part.amount);
  if (credit > 0n) changes.push({ kind, paymentId: payment.id, credit });

  const posting = { key, description, documentId, effectiveOn: on, subject: payment, changes };
  postParts(books, loaded, atOnce, posting, [{ payment, amount, atBank }]);
  postCredit(books, loaded, payment, byDay);
}

/** Each share is applied on this day, or on the first later one on which its invoice can take it. */
export function applyCredit(
  books: Books,
  loaded: LoadedPayments,
  payment: PaymentIdentity,
  shares: Share[],
  day: Day,
): void {
  postCredit(books, loaded, payment, partsByDay(shares, day));
}

function postCredit(books: Books, loaded: LoadedPayments, payment: PaymentIdentity, byDay: Map<Day, Part[]>): void {
  for (const [effectiveOn, parts] of byDay) {
    postParts(books, loaded, parts, {
      description: `Credit applied to ${describeInvoices(parts)}`,
      effectiveOn,
      subject: payment,
      changes: parts.map(({ invoice, amount }) => ({
        kind: 'ALLOCATION',
        paymentId: payment.id,
        invoice,
        due: -amount,
        credit: -amount,
      })),
    });
  }
}

/** A share pays what is due first, and then what was written off. */
function partsByDay(shares: Share[], day: Day): Map<Day, Part[]> {
  const parts = shares.flatMap(({ invoice, amount }): Part[] => {
    const due = min(amount, invoice.amountDue);
    return [
      { invoice, amount: due, wasWrittenOff: false },
      { invoice, amount: amount - due, wasWrittenOff: true },
    ];
  });
  return groupBy(
    parts.filter(({ amount }) => amount > 0n),
    ({ invoice, wasWrittenOff }) => latest(day, invoice.lastRaisedOn, wasWrittenOff ? invoice.writtenOffOn : null),
  );
}

/** Posts a payment's changes along with the undoing of the write-offs that they pay. */
function postParts(
  books: Books,
  loaded: LoadedPayments,
  parts: Part[],
  posting: MovementPosting,
  transfers?: Transfer[],
): void {
  const recovered = parts.filter(({ wasWrittenOff }) => wasWrittenOff);
  const undoings = recovered.map(({ invoice, amount }): Change => ({ kind: 'WRITE_OFF_UNDONE', invoice, due: amount }));
  loaded.post(
    books,
    {
      ...posting,
      changes: [...posting.changes, ...undoings],
      otherSide: { [BAD_DEBT]: -sum(recovered, (part) => part.amount) },
    },
    transfers,
  );
}

/** Stages a new payment and its transactions. The caller announces them. */
export function stagePayment(
  books: Books,
  loaded: LoadedPayments,
  details: PaymentDetails,
  shares: Share[],
  { key, atBank }: Partial<Pick<Arrival, 'key' | 'atBank'>>,
): Payment {
  return loaded.addPayment(books, details, (id) =>
    bookArrival(
      books,
      loaded,
      { id, ...details },
      {
        kind: 'PAYMENT',
        key: key ?? RECEIPT_KEY + id,
        description: shares.length > 0 ? `Payment for ${describeInvoices(shares)}` : 'Payment on account',
        on: details.receivedOn,
        amount: details.amount,
        atBank,
        shares,
      },
    ),
  );
}

/** The customer still owes what the firm has written off. */
export function amountPayable({
  amountDue,
  amountWrittenOff,
}: Pick<Invoice, 'amountDue' | 'amountWrittenOff'>): bigint {
  return amountDue + amountWrittenOff;
}

/** Gives each invoice in turn what is wished for it, as far as it is payable and the money lasts. */
export function shareOut(amount: bigint, wishes: Share[]): Share[] {
  let left = amount;
  return [...groupBy(wishes, (wish) => wish.invoice)].flatMap(([invoice, forInvoice]) => {
    const wished = sum(forInvoice, (wish) => wish.amount);
    const share = min(left, min(wished, amountPayable(invoice)));
    left -= share;
    return share > 0n ? [{ invoice, amount: share }] : [];
  });
}

function describeInvoices(shares: Share[]): string {
  const { size } = new Set(pluck(shares, 'invoice'));
  return size === 1 ? `invoice ${present(shares[0]?.invoice.number)}` : `${size} invoices`;
}
