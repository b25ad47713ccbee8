// What the movements say of a refund.

import { groupBy, present } from '../../platform/values/collections';
import type { Day } from '../../platform/values/dates';
import { sum } from '../../platform/values/decimal';
import { lastDayOf } from '../invoices/movement-dates';
import type { Movement } from '../invoices/movement.entity';
import type { InvoiceAmount } from './money-out';
import { isOfRefund, paidOut } from './standing';

export function failedOn(history: readonly Movement[], refundId: string): Day | undefined {
  return lastDayOf(history.filter(({ kind, documentId }) => kind === 'REFUND_FAILURE' && documentId === refundId));
}

/** The payment that a refund belongs to now, from the refund's movements. A replacement takes it over. */
export function refundedPaymentId(movements: readonly Movement[]): string {
  return present(movements.findLast(({ kind }) => kind === 'REFUND')?.paymentId);
}

/** What a refund took from each invoice, from the movements of one payment. */
export function reopenedBy(refundId: string | null, history: readonly Movement[]): InvoiceAmount[] {
  return history.flatMap(({ kind, documentId, invoiceId, dueChange }) =>
    kind === 'REFUND' && documentId === refundId && invoiceId ? [{ invoiceId, amount: dueChange }] : [],
  );
}

/** The refunds that a payment still has: they have neither failed nor moved. */
export function standingRefundIds(history: readonly Movement[]): string[] {
  return [...groupBy(history.filter(isOfRefund), ({ documentId }) => present(documentId))].flatMap(([id, movements]) =>
    sum(movements, paidOut) > 0n ? [id] : [],
  );
}
