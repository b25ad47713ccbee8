import type { SelectQueryBuilder } from 'typeorm';
import { forEachWanted } from '../../platform/database/planner';
import type { Transaction } from '../../platform/database/transaction';
import { present } from '../../platform/values/collections';
import { Customer } from '../customers/customer.entity';
import { InvoiceSummary } from '../invoices/invoice-summary.entity';
import type { Email } from './email.entity';

const HAS_LOST_A_PAYMENT = `EXISTS (
  SELECT FROM movements WHERE tenant_id = :tenantId AND invoice_id = item.id AND kind = 'REVERSAL')`;

/**
 * What a refund reopened needs a word from the firm, not a demand, unless a reversed payment has left more than that
 * due. A refund stands until it fails or its own payment is reversed.
 */
const IS_REOPENED_BY_REFUND = `EXISTS (
  SELECT FROM movements AS refund
  WHERE refund.tenant_id = :tenantId AND refund.invoice_id = item.id AND refund.kind = 'REFUND' AND NOT EXISTS (
    SELECT FROM movements AS undoing
    WHERE undoing.tenant_id = :tenantId AND undoing.payment_id = refund.payment_id
      AND (undoing.kind = 'REVERSAL' OR undoing.kind = 'REFUND_FAILURE' AND undoing.document_id = refund.document_id))
  HAVING count(*) > 0 AND NOT (item.amount_due > sum(refund.due_change) AND ${HAS_LOST_A_PAYMENT}))`;

/** As was chosen for it, or else unless it is an import, which has no series number. */
const SENDS_REMINDERS = `coalesce(
  (SELECT sends_reminders FROM reminder_choices WHERE tenant_id = :tenantId AND invoice_id = item.id),
  (SELECT series_number FROM invoices WHERE tenant_id = :tenantId AND id = item.id) IS NOT NULL)`;

/** The invoices whose customers may be asked to pay: of all customers, or of these. */
export function selectRemindable(transaction: Transaction, customerIds?: string[]): SelectQueryBuilder<InvoiceSummary> {
  const covered = customerIds
    ? forEachWanted('CAST(:customerIds AS text[])', coveredByCredit('customer_id = wanted'))
    : `(${coveredByCredit('true')})`;
  return transaction
    .select(InvoiceSummary)
    .andWhere('item.amount_due > 0 AND item.amount_written_off = 0')
    .andWhere(SENDS_REMINDERS)
    .andWhere(`NOT ${IS_REOPENED_BY_REFUND}`)
    .andWhere(`item.id NOT IN ${covered}`, { customerIds });
}

/** One that somebody asked for does not depend on the schedule. */
const IS_STILL_WANTED = `(
  EXISTS (SELECT FROM reminder_schedules WHERE tenant_id = :tenantId AND days_overdue <> '[]')
  OR EXISTS (SELECT FROM events WHERE tenant_id = :tenantId AND sequence = :eventSequence AND actor <> 'scheduler'))`;

/** Whom a waiting reminder goes to. Nobody, if its schedule was turned off or the invoice calls for none. */
export async function findCustomerToRemind(
  transaction: Transaction,
  { invoiceId, eventSequence }: Email,
): Promise<Customer | undefined> {
  const { customerId } = present(await transaction.find(InvoiceSummary, invoiceId));
  const isCalledFor = await selectRemindable(transaction, [customerId])
    .andWhere('item.id = :invoiceId', { invoiceId })
    .andWhere(IS_STILL_WANTED, { eventSequence })
    .getExists();
  return isCalledFor ? transaction.find(Customer, customerId) : undefined;
}

/** A customer's credit counts once, for the invoices in its currency that fell due first. */
function coveredByCredit(customers: string): string {
  return `
    SELECT id FROM (
      SELECT id, credit, sum(amount_due) OVER (PARTITION BY customer_id, currency ORDER BY due_on, id) AS due_so_far
      FROM invoice_summaries JOIN (
        SELECT tenant_id, customer_id, currency, sum(credit_change) AS credit FROM movements
        WHERE tenant_id = :tenantId AND credit_change <> 0 AND ${customers}
        GROUP BY tenant_id, customer_id, currency HAVING sum(credit_change) > 0
      ) AS credits USING (tenant_id, customer_id, currency)
      WHERE tenant_id = :tenantId AND amount_due > 0
    ) AS open_invoices WHERE due_so_far <= credit`;
}
