import { pick } from '../../platform/values/collections';
import type { Snapshot } from '../../platform/writer/event.entity';
import type { RecurringInvoice } from './recurring-invoice.entity';
import type { RecurringPeriod } from './recurring-period.entity';

export function scheduleSnapshot(schedule: RecurringInvoice): Snapshot {
  return {
    ...pick(schedule, ['id', 'customerId', 'externalId', 'status', 'currency']),
    ...pick(schedule, ['interval', 'every', 'timing', 'startsOn', 'endsOn', 'nextOn']),
    amounts: { monthlyRevenue: String(schedule.monthlyRevenue) },
  };
}

export function periodSnapshot(period: RecurringPeriod, details?: object): Snapshot {
  const { id, recurringInvoiceId, customerId, status, startsOn, endsOn, invoiceId } = period;
  return { id, recurringInvoiceId, customerId, status, startsOn, endsOn, invoiceId, ...details };
}
