import type { Books } from '../books/books';
import { Invoice } from '../invoices/invoice.entity';
import type { Movement } from '../invoices/movement.entity';
import { type Change, postMovements } from '../invoices/post-movements';
import { refuseBefore } from '../ledger/posting-date';
import { pluck, present } from '../values/collections';
import { type Day, latest } from '../values/dates';
import { min, sum } from '../values/decimal';
import type { Payment } from './payment.entity';
import { type Allocation, allocationsIn, lastUnappliedOn, standingOf } from './standing';

/** Where money that leaves a payment comes from. */
export interface Withdrawal {
  fromCredit: bigint;
  fromInvoices: Allocation[];
  /** The first day on which all of that money was where it is taken from. */
  earliestDay: Day;
}

/** What has not been refunded or reversed. */
export function amountLeft(payment: Payment, history: Movement[]): bigint {
  const { amountRefunded, amountReversed } = standingOf(history);
  return payment.amount - amountRefunded - amountReversed;
}

/** Unapplied money goes first, then that of the invoices paid last. */
export function planWithdrawal(payment: Payment, history: Movement[], amount: bigint): Withdrawal {
  const fromCredit = min(amount, standingOf(history).amountUnapplied);
  const fromInvoices = takeBack(allocationsIn(history), amount - fromCredit);
  const earliestDay = latest(
    payment.receivedOn,
    fromCredit > 0n ? lastUnappliedOn(history) : null,
    ...pluck(fromInvoices, 'lastAppliedOn'),
  );
  return { fromCredit, fromInvoices, earliestDay };
}

export function refuseEarlyWithdrawal({ earliestDay }: Withdrawal, day: Day, field: string): void {
  refuseBefore(earliestDay, day, field, 'this money was received or last moved');
}

/** The first allocations, the last of them in part, that make up the amount. */
export function takeBack(allocations: Allocation[], amount: bigint): Allocation[] {
  let left = amount;
  return allocations.flatMap((allocation) => {
    const part = min(left, allocation.amount);
    left -= part;
    return part > 0n ? [{ ...allocation, amount: part }] : [];
  });
}

interface Departure {
  kind: 'REFUND' | 'REVERSAL';
  key?: string;
  description: string;
  documentId?: string;
  effectiveOn: Day;
}

/** Pays the money out of the account that received it. Returns the invoices that have more due again. */
export async function bookWithdrawal(
  books: Books,
  payment: Payment,
  { fromCredit, fromInvoices }: Withdrawal,
  { kind, ...posting }: Departure,
): Promise<{ movements: Movement[]; invoices: Iterable<Invoice> }> {
  const invoices = await books.transaction.findEach(Invoice, 'id', pluck(fromInvoices, 'invoiceId'));
  const changes: Change[] = fromInvoices.map((part) => ({
    kind,
    paymentId: payment.id,
    invoice: present(invoices.get(part.invoiceId)),
    due: part.amount,
  }));
  if (fromCredit > 0n) changes.unshift({ kind, paymentId: payment.id, credit: -fromCredit });

  const amount = fromCredit + sum(fromInvoices, (part) => part.amount);
  const { movements } = postMovements(books, {
    ...posting,
    subject: payment,
    changes,
    otherSide: { [payment.accountCode]: -amount },
  });
  return { movements, invoices: invoices.values() };
}
