import { serverTask } from '../../platform/access/principal';
import { type Due, type Job, queryAllTenants } from '../../platform/jobs/job';
import { type Day, dayIn } from '../../platform/values/dates';
import type { Operation } from '../../platform/writer/operation';
import { pluck } from '../../platform/values/collections';
import { InvoiceSummary } from './invoice-summary.entity';
import { Invoice } from './invoice.entity';
import { invoiceSnapshot } from './snapshot';
import { statusOf } from './status';

/** Bounds the time for which one command holds the tenant's lock. */
const MAX_MARKED_AT_ONCE = 2_000;

export const markOverdueInvoices: Operation<object, { markedCount: number; hasMore: boolean }> = {
  name: 'markOverdueInvoices',
  returns: {},

  async decide(books) {
    const late = await books.transaction
      .select(InvoiceSummary)
      .andWhere("item.status = 'SENT' AND item.dueOn < :today", { today: books.today })
      .orderBy('item.dueOn')
      .limit(MAX_MARKED_AT_ONCE + 1)
      .getMany();

    const marked = await books.transaction.findAll(Invoice, 'id', pluck(late.slice(0, MAX_MARKED_AT_ONCE), 'id'));
    for (const invoice of marked) {
      books.update(invoice, { markedOverdueOn: books.today });
      books.update(invoice, { status: statusOf(invoice) });
      books.emit('invoice.overdue', invoiceSnapshot(invoice));
    }
    return { markedCount: marked.length, hasMore: late.length > marked.length };
  },
};

export const markOverdue: Job = {
  name: 'mark-overdue',

  async findDue({ database, clock }) {
    const tenants = await queryAllTenants<Due & { timeZone: string; firstDueOn: Day | null }>(
      database,
      `SELECT id AS "tenantId", time_zone AS "timeZone",
         (SELECT min(due_on) FROM invoice_summaries WHERE tenant_id = tenants.id AND status = 'SENT') AS "firstDueOn"
       FROM tenants`,
    );
    return tenants.filter(({ timeZone, firstDueOn }) => firstDueOn && firstDueOn < dayIn(timeZone, clock()));
  },

  async run({ writer }, { tenantId }) {
    // Any key will do: an invoice is marked only while it is SENT, so never twice.
    const { result } = await writer.submit(serverTask(tenantId, 'scheduler'), markOverdueInvoices, {});
    return result?.hasMore ? 'now' : undefined;
  },
};
