// Pausing, resuming and ending. Asking for what is already so changes nothing, and is no error.
import type { RowsBy, Transaction } from '../../platform/database/transaction';
import { groupBy, pluck, present } from '../../platform/values/collections';
import { found, Refusal } from '../../platform/values/refusal';
import { STORED_LIST_SIZE } from '../../platform/values/sizes';
import type { Books } from '../../platform/writer/books';
import type { Operation } from '../../platform/writer/operation';
import { type ArchivingStep, refuseArchived } from '../customers/archive';
import { Customer } from '../customers/customer.entity';
import { EndRecurringInvoiceInput, RecurringInvoiceIdInput } from './api/schedule.inputs';
import { nextPeriods } from './calendar';
import type { ScheduleResult } from './create-recurring-invoice';
import { RecurringInvoice } from './recurring-invoice.entity';
import { scheduleSnapshot } from './snapshots';
import { announceIfEnded, moveOn, standingOn } from './standing';

interface Loaded {
  schedules: RowsBy<RecurringInvoice>;
  customers: RowsBy<Customer>;
}

const common = { returns: { recurringInvoice: RecurringInvoice }, size: () => STORED_LIST_SIZE, load };

export const pauseRecurringInvoice: Operation<RecurringInvoiceIdInput, ScheduleResult, Loaded> = {
  ...common,
  name: 'pauseRecurringInvoice',
  input: RecurringInvoiceIdInput,

  decide(books, input, loaded) {
    const schedule = scheduleIn(loaded, input);
    refuseEnded(schedule, 'paused');
    pauseSchedule(books, schedule);
    return { recurringInvoice: schedule };
  },
};

export const resumeRecurringInvoice: Operation<RecurringInvoiceIdInput, ScheduleResult, Loaded> = {
  ...common,
  name: 'resumeRecurringInvoice',
  input: RecurringInvoiceIdInput,

  decide(books, input, loaded) {
    const schedule = scheduleIn(loaded, input);
    refuseEnded(schedule, 'resumed');
    if (schedule.status === 'PAUSED') {
      refuseArchived(present(loaded.customers.get(schedule.customerId)), ['recurringInvoiceId']);
      moveOn(books, standingOn(books.today, schedule), 'ACTIVE');
      books.emit('recurring_invoice.resumed', scheduleSnapshot(schedule));
      announceIfEnded(books, schedule);
    }
    return { recurringInvoice: schedule };
  },
};

export const endRecurringInvoice: Operation<EndRecurringInvoiceInput, ScheduleResult, Loaded> = {
  ...common,
  name: 'endRecurringInvoice',
  input: EndRecurringInvoiceInput,

  decide(books, input, loaded) {
    const schedule = scheduleIn(loaded, input);
    const standing = standingOn(books.today, schedule);
    const [next] = nextPeriods(standing.calendar, 1);
    if (input.billRunningPeriod && schedule.status === 'ACTIVE' && next && next.startsOn <= books.today) {
      moveOn(books, { ...standing, calendar: { ...standing.calendar, endsOn: next.endsOn } });
      books.emit('recurring_invoice.updated', scheduleSnapshot(schedule));
    } else {
      endSchedule(books, schedule);
    }
    return { recurringInvoice: schedule };
  },
};

/** Otherwise their periods would pile up as failures, and all be billed on the day the customer is restored. */
export const pauseOnArchiving: ArchivingStep = async (transaction, customerIds) => {
  const schedules = await transaction.findAll(RecurringInvoice, 'customerId', customerIds);
  const byCustomer = groupBy(schedules, ({ customerId }) => customerId);
  return (books, { id }) => {
    for (const schedule of byCustomer.get(id) ?? []) pauseSchedule(books, schedule);
  };
};

function pauseSchedule(books: Books, schedule: RecurringInvoice): void {
  if (schedule.status !== 'ACTIVE') return;
  moveOn(books, standingOn(books.today, schedule), 'PAUSED');
  books.emit('recurring_invoice.paused', scheduleSnapshot(schedule));
  announceIfEnded(books, schedule);
}

export function endSchedule(books: Books, schedule: RecurringInvoice): void {
  if (schedule.status === 'ENDED') return;
  moveOn(books, standingOn(books.today, schedule), 'ENDED');
  announceIfEnded(books, schedule);
}

export function refuseEnded({ status }: RecurringInvoice, verb: string): void {
  if (status === 'ENDED') {
    const message = `This recurring invoice has ended, so it cannot be ${verb}. Create a new one.`;
    throw new Refusal('INVALID_SCHEDULE_STATUS', ['recurringInvoiceId'], message);
  }
}

async function load(transaction: Transaction, inputs: RecurringInvoiceIdInput[]): Promise<Loaded> {
  const schedules = await transaction.findEach(RecurringInvoice, 'id', pluck(inputs, 'recurringInvoiceId'));
  const customers = await transaction.findEach(Customer, 'id', pluck([...schedules.values()], 'customerId'));
  return { schedules, customers };
}

function scheduleIn({ schedules }: Loaded, { recurringInvoiceId }: RecurringInvoiceIdInput): RecurringInvoice {
  return found(schedules.get(recurringInvoiceId), 'recurring invoice', ['recurringInvoiceId']);
}
