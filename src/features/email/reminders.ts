import { pluck, present } from '../../platform/values/collections';
import type { Books } from '../../platform/writer/books';
import type { Operation } from '../../platform/writer/operation';
import { Customer } from '../customers/customer.entity';
import { addressesOf } from '../customers/email-addresses';
import { Invoice } from '../invoices/invoice.entity';
import { ReminderSchedule } from '../tenants/reminder-schedule.entity';
import { selectRemindable } from './remindable';
import { requestEmail } from './request-email';

/** Bounds the time for which one command holds the tenant's lock. */
const MAX_QUEUED_AT_ONCE = 500;

export const queueReminders: Operation<object, { hasMore: boolean }> = {
  name: 'queueReminders',
  returns: {},

  async decide(books) {
    const schedule = present(await books.transaction.findOwn(ReminderSchedule));
    const invoices = await findInvoicesToRemind(books, schedule);
    const customers = await books.transaction.findEach(Customer, 'id', pluck(invoices, 'customerId'));
    for (const invoice of invoices) {
      requestEmail(books, invoice, 'REMINDER', addressesOf(present(customers.get(invoice.customerId))), true);
    }
    const hasMore = invoices.length === MAX_QUEUED_AT_ONCE;
    if (!hasMore) books.update(schedule, { checkedOn: books.today });
    return { hasMore };
  },
};

const TODAY = 'CAST(:today AS date)';
/** The day on which the invoice reached its latest step. */
const REACHED_ON = `item.due_on + (
  SELECT max(days) FROM unnest(CAST(:daysOverdue AS integer[])) AS days WHERE item.due_on + days <= ${TODAY})`;
/** The ledger transaction that last took money off it, or brought a refund back. */
const LAST_CORRECTION = `(
  SELECT max(transaction_sequence) FROM movements
  WHERE tenant_id = :tenantId AND invoice_id = item.id AND kind IN ('REVERSAL', 'REFUND', 'REFUND_FAILURE'))`;

/**
 * An invoice gets one reminder for the latest step that it has reached, however many it has passed, and another if a
 * correction has outdated that one. It gets none while one waits, or on a day when it was emailed anyway.
 */
async function findInvoicesToRemind({ transaction, today }: Books, schedule: ReminderSchedule): Promise<Invoice[]> {
  const { daysOverdue, quietThrough, quietThroughSequence } = schedule;
  const isOutdated = `EXISTS (
    SELECT FROM ledger_transactions
    WHERE tenant_id = :tenantId AND sequence = ${LAST_CORRECTION} AND recorded_at > requested_at)`;
  const summaries = await selectRemindable(transaction)
    .andWhere(`${REACHED_ON} IS NOT NULL`)
    .andWhere(
      `NOT EXISTS (
        SELECT FROM emails WHERE tenant_id = :tenantId AND invoice_id = item.id AND status NOT IN ('SKIPPED', 'WITHDRAWN')
          AND kind <> 'CREDIT_NOTE'
          AND (requested_on >= ${TODAY} OR status = 'PENDING'
            OR kind = 'REMINDER' AND requested_on >= ${REACHED_ON} AND NOT ${isOutdated}))`,
    )
    .andWhere(`(${REACHED_ON} <= :quietThrough AND ${LAST_CORRECTION} <= :quietThroughSequence) IS NOT TRUE`)
    .setParameters({ today, daysOverdue, quietThrough, quietThroughSequence })
    .limit(MAX_QUEUED_AT_ONCE)
    .getMany();
  return transaction.findAll(Invoice, 'id', pluck(summaries, 'id'));
}
