import type { Books } from '../../books/books';
import type { Operation } from '../../books/operation';
import { Customer } from '../../customers/customer.entity';
import { Invoice } from '../../invoices/invoice.entity';
import { Tenant } from '../../tenants/tenant.entity';
import { present } from '../../values/collections';
import { requestEmail } from './email-invoice';
import { ReminderSchedule } from './reminder-schedule.entity';

/** Bounds the time for which one command holds the tenant's lock. */
const MAX_QUEUED_AT_ONCE = 500;

export const configureReminders: Operation<{ daysOverdue: number[] }, { tenant: Tenant }> = {
  name: 'configureReminders',
  returns: { tenant: Tenant },

  async decide(books, input) {
    const daysOverdue = [...new Set(input.daysOverdue)].sort((a, b) => a - b);
    const schedule = await findSchedule(books);
    if (schedule) books.update(schedule, { daysOverdue, checkedOn: null });
    else books.insert(ReminderSchedule, { daysOverdue, checkedOn: null });
    books.emit('reminders.configured', { id: books.tenant.id, daysOverdue });
    return { tenant: books.tenant };
  },
};

export const queueReminders: Operation<object, { hasMore: boolean }> = {
  name: 'queueReminders',
  returns: {},

  async decide(books) {
    const schedule = present(await findSchedule(books));
    const invoices = await findInvoicesToRemind(books, schedule.daysOverdue);
    const customers = await books.transaction.findEach(
      Customer,
      'id',
      invoices.map(({ customerId }) => customerId),
    );
    for (const invoice of invoices) {
      requestEmail(books, invoice, 'REMINDER', present(customers.get(invoice.customerId)).email, true);
    }
    const hasMore = invoices.length === MAX_QUEUED_AT_ONCE;
    if (!hasMore) books.update(schedule, { checkedOn: books.today });
    return { hasMore };
  },
};

async function findSchedule({ transaction }: Books): Promise<ReminderSchedule | undefined> {
  return (await transaction.findAll(ReminderSchedule, 'tenantId', [transaction.tenantId]))[0];
}

/**
 * An invoice gets one reminder for the latest step that it has reached, however many it has passed, and none on a day
 * when it was emailed anyway. An imported invoice has no series number. One that a refund or a reversal raised again
 * needs a word from the firm, not a demand.
 */
function findInvoicesToRemind({ transaction, today }: Books, daysOverdue: number[]): Promise<Invoice[]> {
  const day = 'CAST(:today AS date)';
  const reachedOn = `item.due_on + (SELECT max(days) FROM unnest(CAST(:daysOverdue AS integer[])) AS days WHERE item.due_on + days <= ${day})`;
  return transaction
    .select(Invoice)
    .andWhere(`item.amount_due > 0 AND item.series_number IS NOT NULL AND ${reachedOn} IS NOT NULL`)
    .andWhere(
      `NOT EXISTS (
        SELECT FROM emails WHERE tenant_id = :tenantId AND invoice_id = item.id AND status <> 'SKIPPED'
          AND requested_on >= CASE kind WHEN 'REMINDER' THEN ${reachedOn} ELSE ${day} END)`,
    )
    .andWhere(
      `NOT EXISTS (
        SELECT FROM movements WHERE tenant_id = :tenantId AND invoice_id = item.id AND kind IN ('REFUND', 'REVERSAL'))`,
    )
    .setParameters({ today, daysOverdue })
    .limit(MAX_QUEUED_AT_ONCE)
    .getMany();
}
