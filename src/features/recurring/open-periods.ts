import { queryWithGenericPlan } from '../../platform/database/planner';
import { pluck } from '../../platform/values/collections';
import { Refusal } from '../../platform/values/refusal';
import type { Operation } from '../../platform/writer/operation';
import { RecurringInvoice } from './recurring-invoice.entity';
import { announceIfEnded, moveOn, standingOn } from './standing';

/** Bounds the time for which one command holds the tenant's lock. */
export const PERIODS_AT_ONCE = 1_000;

const DUE_SCHEDULES = `
  SELECT id FROM recurring_invoices WHERE tenant_id = $1 AND next_on > '-infinity' AND next_on <= $2
  ORDER BY next_on, id LIMIT ${PERIODS_AT_ONCE}`;

/** Gives a row to periods whose billing day has come. It makes no invoice, so nothing can stand in its way. */
export const openDuePeriods: Operation<object, object> = {
  name: 'openRecurringPeriods',
  returns: {},

  async decide(books) {
    const { transaction, today } = books;
    const due = await queryWithGenericPlan<{ id: string }>(transaction, DUE_SCHEDULES, [transaction.tenantId, today]);
    // Unlike a result, the server's own refusal is not stored.
    if (due.length === 0) throw new Refusal('NOT_FOUND', [], 'No schedule is due.');

    let opened = 0;
    for (const schedule of await transaction.findAll(RecurringInvoice, 'id', pluck(due, 'id'))) {
      if (opened >= PERIODS_AT_ONCE) break;
      const standing = standingOn(today, schedule);
      moveOn(books, standing);
      announceIfEnded(books, schedule);
      opened += standing.due.length;
    }
    return {};
  },
};
