// A schedule's row lags while no worker runs. Whatever changes it starts from where it should stand today, so that a
// pause, an end or a new price leaves alone the periods whose day has come.
import { pick } from '../../platform/values/collections';
import type { Day } from '../../platform/values/dates';
import type { Books } from '../../platform/writer/books';
import { type Calendar, nextPeriods, passOver, periodsWhile, type PlannedPeriod } from './calendar';
import { RecurringInvoice, type RecurringInvoiceStatus } from './recurring-invoice.entity';
import { RecurringPeriod } from './recurring-period.entity';
import { scheduleSnapshot } from './snapshots';

export interface Standing {
  schedule: RecurringInvoice;
  /** The periods whose billing day has come, and that have no row yet. */
  due: PlannedPeriod[];
  /** With those behind it, and those whose billing day has passed in a pause. */
  calendar: Calendar;
}

export function standingOn(today: Day, schedule: RecurringInvoice): Standing {
  const stored = pick(schedule, ['interval', 'every', 'timing', 'countedFrom', 'nextIndex', 'endsOn']);
  if (schedule.status === 'PAUSED') return { schedule, due: [], calendar: passOver(stored, 'billingDay', today) };
  const due = schedule.status === 'ACTIVE' ? periodsWhile(stored, ({ billingDay }) => billingDay <= today) : [];
  return { schedule, due, calendar: { ...stored, nextIndex: stored.nextIndex + due.length } };
}

/** A calendar that has run out ends its schedule. */
export function stateOf(
  calendar: Calendar,
  status: RecurringInvoiceStatus,
): Calendar & Pick<RecurringInvoice, 'status' | 'nextOn'> {
  const [next] = nextPeriods(calendar, 1);
  return { ...calendar, status: next ? status : 'ENDED', nextOn: next && status === 'ACTIVE' ? next.billingDay : null };
}

/** Stages the due periods, under the schedule's template as it is, and then moves the schedule on. */
export function moveOn(books: Books, { schedule, due, calendar }: Standing, status = schedule.status): void {
  for (const period of due) {
    books.insert(RecurringPeriod, {
      id: books.newId(RecurringPeriod),
      recurringInvoiceId: schedule.id,
      ...pick(schedule, ['customerId', 'templateId']),
      ...period,
      status: 'DUE',
      invoiceId: null,
      nextAttemptAt: books.now,
      failureCount: 0,
      failureCode: null,
      failureReason: null,
    });
  }
  books.update(schedule, { ...stateOf(calendar, status), periodCount: schedule.periodCount + due.length });
}

/** Call it after `moveOn`, and after any event of the change itself. */
export function announceIfEnded(books: Books, schedule: RecurringInvoice): void {
  if (schedule.status === 'ENDED') books.emit('recurring_invoice.ended', scheduleSnapshot(schedule));
}
