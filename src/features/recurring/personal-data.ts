import { isAmong } from '../../platform/database/planner';
import { ERASED, type Holding, idsOfCustomerIn, rowsIn, updateEach } from '../../platform/personal-data';
import { endSchedule } from './change-status';
import { isWaiting, skipPeriod } from './periods';
import { RecurringInvoice } from './recurring-invoice.entity';
import { RecurringPeriod } from './recurring-period.entity';

const SCHEDULES = idsOfCustomerIn('recurring_invoices');
const TEMPLATES = idsOfCustomerIn('invoice_templates');

const BLANK_TEMPLATE = `
  buyer_reference = NULL, purchase_order = NULL, memo = NULL, metadata = NULL, lines = (
    SELECT jsonb_agg(line - 'taxExemptionReason' || '{"description": "${ERASED}"}' ORDER BY position)
    FROM jsonb_array_elements(item.lines) WITH ORDINALITY AS given (line, position)
  )`;

// Schedules go first: ending one may add periods.
export const personalData: Holding[] = [
  {
    name: 'recurring invoices',
    records: SCHEDULES,
    async close(books, ids) {
      for (const schedule of await books.transaction.findAll(RecurringInvoice, 'id', ids)) {
        books.update(schedule, { externalId: null });
        endSchedule(books, schedule);
      }
    },
    events: 'true',
    unerased: `${SCHEDULES} AND (status <> 'ENDED' OR external_id IS NOT NULL)`,
    exported: { 'recurring-invoices': rowsIn('recurring_invoices') },
  },
  {
    name: 'recurring periods',
    records: `SELECT id FROM recurring_periods WHERE tenant_id = $1 AND ${isAmong('recurring_invoice_id', SCHEDULES)}`,
    async close(books, ids) {
      const periods = await books.transaction.findAll(RecurringPeriod, 'id', ids);
      for (const period of periods.filter(isWaiting)) skipPeriod(books, period);
    },
    events: 'true',
    exported: { 'recurring-periods': rowsIn('recurring_periods') },
  },
  {
    name: 'invoice templates',
    records: TEMPLATES,
    portionSize: 20,
    erase: (transaction, ids) => updateEach(transaction, ['invoice_templates', 'id'], ids, BLANK_TEMPLATE),
    unerased: `${TEMPLATES} AND (num_nonnulls(buyer_reference, purchase_order, memo, metadata) > 0
      OR lines @? '$[*] ? (@.description != "${ERASED}")')`,
    exported: { 'invoice-templates': rowsIn('invoice_templates') },
  },
];
