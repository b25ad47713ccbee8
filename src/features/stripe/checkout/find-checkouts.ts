import type { Transaction } from '../../../platform/database/transaction';
import { findPayments } from '../find-booked';
import { StripeEvent } from '../stripe-event.entity';
import { IS_UNDER_WAY, StripeCheckout } from './checkout.entity';

/** It asks for what the customer owes, which includes a write-off, and its link is neither replaced nor ended by an erasure. */
const FITS_INVOICE = `(
  item.amount = (
    SELECT amount_due + amount_written_off FROM invoice_summaries WHERE tenant_id = :tenantId AND id = item.invoice_id
  )
  AND item.link_edition IS NOT DISTINCT FROM (
    SELECT edition FROM replaced_payment_links WHERE tenant_id = :tenantId AND invoice_id = item.invoice_id
  )
  AND (
    SELECT erased_at IS NULL FROM customers WHERE tenant_id = :tenantId
      AND id = (SELECT customer_id FROM invoices WHERE tenant_id = :tenantId AND id = item.invoice_id)
  )
)`;

const HAS_PAYMENT =
  'EXISTS (SELECT FROM payments WHERE tenant_id = :tenantId AND external_id = item.payment_intent_id)';

/** Only an invoice's latest checkout can be under way. */
export async function findLatest(transaction: Transaction, invoiceId: string): Promise<StripeCheckout | undefined> {
  const ofInvoice = transaction.select(StripeCheckout).andWhere('item.invoiceId = :invoiceId', { invoiceId });
  return (await ofInvoice.orderBy('item.ordinal', 'DESC').limit(1).getOne()) ?? undefined;
}

/** Whether a customer may be sent to its session. */
export function isPayable(transaction: Transaction, { id }: StripeCheckout): Promise<boolean> {
  return transaction
    .select(StripeCheckout)
    .andWhere(`item.id = :id AND item.status = 'OPEN' AND ${FITS_INVOICE}`, { id })
    .getExists();
}

/** Those that a worker should ask Stripe about now. */
export function findDue(transaction: Transaction, now: Date, limit: number): Promise<StripeCheckout[]> {
  const isOutdated = `CASE item.status WHEN 'CONFIRMING' THEN ${HAS_PAYMENT} ELSE NOT ${FITS_INVOICE} END`;
  return transaction
    .select(StripeCheckout)
    .andWhere(`${IS_UNDER_WAY} AND (item.retry_at IS NULL OR item.retry_at <= :now)`, { now })
    .andWhere(`(item.check_at <= :now OR ${isOutdated})`)
    .limit(limit)
    .getMany();
}

export function hasAnyUnderWay(transaction: Transaction): Promise<boolean> {
  return transaction.select(StripeCheckout).andWhere(IS_UNDER_WAY).getExists();
}

/** Whether the books have this money, or an admin has chosen to leave it out. */
export async function isAccountedFor(transaction: Transaction, paymentIntentId: string | null): Promise<boolean> {
  if (paymentIntentId === null) return false;
  const [payment] = await findPayments(transaction, [paymentIntentId]);
  if (payment) return true;
  const events = await transaction.findAll(StripeEvent, 'paymentIntentId', [paymentIntentId]);
  return events.some(({ kind, status }) => kind === 'PAYMENT' && status === 'DISMISSED');
}
