import type { RowsBy } from '../../platform/database/transaction';
import { groupBy, present } from '../../platform/values/collections';
import { type Day, latest } from '../../platform/values/dates';
import { min, sum } from '../../platform/values/decimal';
import type { Invoice } from '../invoices/invoice.entity';
import type { Change } from '../invoices/post-movements';
import { refuseBefore } from '../ledger/posting-date';
import { type Allocation, allocationsIn } from './allocations';
import type { LoadedPayments } from './loaded-payments';
import type { Payment } from './payment.entity';
import type { Standing } from './standing';

export type Invoices = RowsBy<Invoice>;
export type InvoiceAmount = Pick<Allocation, 'invoiceId' | 'amount'>;

/** Where money that leaves a payment comes from. */
export interface Withdrawal {
  fromCredit: bigint;
  fromInvoices: Allocation[];
  /** The first day on which all of that money was where it is taken from. */
  earliestDay: Day;
}

/** What has not been refunded or reversed. */
export function amountLeft(payment: Payment, { amountRefunded, amountReversed }: Standing): bigint {
  return payment.amount - amountRefunded - amountReversed;
}

/** Unapplied money goes first, then the preferred amounts, and then that of the invoices paid last. */
export function planWithdrawal(
  loaded: LoadedPayments,
  payment: Payment,
  amount: bigint,
  preferred: InvoiceAmount[] = [],
): Withdrawal {
  const { amountUnapplied, lastUnappliedOn } = loaded.standingOf(payment);
  const fromCredit = min(amount, amountUnapplied);
  const allocations = amount > fromCredit ? allocationsIn(loaded.knownMovementsOf(payment)) : [];
  const fromInvoices = takeUpTo(putFirst(preferred, allocations), amount - fromCredit);
  const earliestDay = fromInvoices.reduce(
    (day, { lastAppliedOn }) => latest(day, lastAppliedOn),
    latest(payment.receivedOn, fromCredit > 0n ? lastUnappliedOn : null),
  );
  return { fromCredit, fromInvoices, earliestDay };
}

/** Splits each allocation into the part that is preferred and the rest, and puts the preferred parts first. */
function putFirst(preferred: InvoiceAmount[], allocations: Allocation[]): Allocation[] {
  const byInvoice = groupBy(preferred, (part) => part.invoiceId);
  const preferredOf = ({ invoiceId, amount }: Allocation): bigint =>
    min(
      amount,
      sum(byInvoice.get(invoiceId) ?? [], (part) => part.amount),
    );
  return [
    ...allocations.map((allocation) => ({ ...allocation, amount: preferredOf(allocation) })),
    ...allocations.map((allocation) => ({ ...allocation, amount: allocation.amount - preferredOf(allocation) })),
  ];
}

export function refuseEarlyWithdrawal({ earliestDay }: Withdrawal, day: Day, field: string): void {
  refuseBefore(earliestDay, day, field, 'this money was received or last moved');
}

/** The first of these parts, the last of them in part, that make up the amount. */
export function takeUpTo<Part extends { amount: bigint }>(parts: Part[], amount: bigint): Part[] {
  let left = amount;
  return parts.flatMap((part) => {
    const taken = min(left, part.amount);
    left -= taken;
    return taken > 0n ? [{ ...part, amount: taken }] : [];
  });
}

export function withdrawalChanges(
  kind: 'REFUND' | 'REVERSAL',
  { id: paymentId }: Payment,
  { fromCredit, fromInvoices }: Withdrawal,
  invoices: Invoices,
): Change[] {
  const changes = fromInvoices.map(({ invoiceId, amount }): Change => ({
    kind,
    paymentId,
    invoice: present(invoices.get(invoiceId)),
    due: amount,
  }));
  return fromCredit > 0n ? [{ kind, paymentId, credit: -fromCredit }, ...changes] : changes;
}
