// A refund needs only the allocations that it may undo, however many the payment has.
import { unindexedText } from '../../platform/database/planner';
import type { Transaction } from '../../platform/database/transaction';
import { groupBy, indexBy, pluck, present } from '../../platform/values/collections';
import { sum } from '../../platform/values/decimal';
import { type AllocationKey, allocationKeysIn, allocationsIn } from './allocations';
import { findFreedInvoiceIds, loadForReopening } from './freed-credit';
import type { LoadedPayments } from './loaded-payments';
import type { InvoiceAmount } from './money-out';
import type { Payment } from './payment.entity';

export interface RefundRequest {
  paymentId: string;
  invoiceId?: string;
  amount: bigint;
}

/** A history of at most so many movements is read whole. */
const SHORT_HISTORY = 16;

const PAID_LAST = `
  SELECT "invoiceId", amount FROM (
    SELECT invoice_id AS "invoiceId", (
      SELECT -sum(due_change)::bigint FROM movements
      WHERE tenant_id = $1 AND invoice_id = applied.invoice_id AND ${unindexedText('payment_id')} = $2
    ) AS amount
    FROM movements AS applied WHERE tenant_id = $1 AND payment_id = $2 AND kind <> 'PAYMENT' AND due_change < 0
    ORDER BY effective_on DESC, id DESC
  ) AS latest WHERE amount > 0 LIMIT $3`;

/** Loads the payments, and all that these refunds may take money from, in whatever order they come. */
export async function loadForRefunds(loaded: LoadedPayments, requests: RefundRequest[]): Promise<void> {
  const payments = await loaded.loadPayments(pluck(requests, 'paymentId'));
  const byPayment = groupBy(requests, ({ paymentId }) => paymentId);
  const shortfalls = payments.flatMap((payment) => {
    const { amountUnapplied, hasFreedCredit } = loaded.standingOf(payment);
    // Another payment's refund may use this credit up first.
    const credit = hasFreedCredit && payments.length > 1 ? 0n : amountUnapplied;
    const amount = sum(present(byPayment.get(payment.id)), (request) => request.amount) - credit;
    return amount > 0n ? [{ payment, amount }] : [];
  });

  const inReach = await Promise.all(shortfalls.map(({ payment, amount }) => keysInReach(loaded, payment, amount)));
  await loaded.paymentHistories.load(shortfalls.map(({ payment }, index) => (inReach[index] ? null : payment.id)));
  const keys = allocationKeysIn([...requests, ...inReach.flatMap((ofPayment) => ofPayment ?? [])]);
  await loaded.loadPartialHistories(pluck(payments, 'id'), keys);
  await loadForReopening(
    loaded,
    shortfalls.flatMap(({ payment }) => allocationsIn(loaded.knownMovementsOf(payment))),
  );
}

/** The invoices that may have to give this much back. Undefined if it is as cheap to read the whole history. */
async function keysInReach(
  loaded: LoadedPayments,
  payment: Payment,
  amount: bigint,
): Promise<AllocationKey[] | undefined> {
  const { transaction } = loaded;
  for (let limit = SHORT_HISTORY; limit < loaded.standingOf(payment).movementCount; limit *= 8) {
    const paidLast = await findPaidLast(transaction, payment, limit);
    if (sum(paidLast, (part) => part.amount) >= amount) {
      const invoiceIds = [...pluck(paidLast, 'invoiceId'), ...(await findFreedInvoiceIds(transaction, payment))];
      return invoiceIds.map((invoiceId) => ({ paymentId: payment.id, invoiceId }));
    }
  }
  return undefined;
}

/** The first of `allocationsIn`, from as many movements after the payment's arrival. */
async function findPaidLast(transaction: Transaction, { id }: Payment, limit: number): Promise<InvoiceAmount[]> {
  const rows = await transaction.prepared<InvoiceAmount>(PAID_LAST, [transaction.tenantId, id, limit]);
  return [...indexBy(rows, ({ invoiceId }) => invoiceId).values()];
}
