import type { RowsBy } from '../../platform/database/transaction';
import { pick, pluck, present } from '../../platform/values/collections';
import { found, refuseTakenExternalId } from '../../platform/values/refusal';
import { STORED_LIST_SIZE } from '../../platform/values/sizes';
import type { Operation } from '../../platform/writer/operation';
import { type Editable, refuseConflict } from '../../platform/writer/versions';
import { Customer } from '../customers/customer.entity';
import { refuseErased } from '../customers/erased';
import { loadRevenueAccounts } from '../invoices/revenue-accounts';
import type { Account } from '../ledger/account.entity';
import { UpdateRecurringInvoiceInput } from './api/schedule.inputs';
import { refuseEnded } from './change-status';
import type { ScheduleResult } from './create-recurring-invoice';
import { InvoiceTemplate } from './invoice-template.entity';
import { RecurringInvoice } from './recurring-invoice.entity';
import { changedCalendar } from './set-calendar';
import { scheduleSnapshot } from './snapshots';
import { announceIfEnded, moveOn, standingOn } from './standing';
import { checkTemplate, fromTemplate, stageTemplate, TEMPLATE_FIELDS } from './templates';

interface Loaded {
  schedules: RowsBy<RecurringInvoice>;
  byExternalId: RowsBy<RecurringInvoice>;
  templates: RowsBy<InvoiceTemplate>;
  customers: RowsBy<Customer>;
  accounts: RowsBy<Account>;
}

export const updateRecurringInvoice: Operation<UpdateRecurringInvoiceInput, ScheduleResult, Loaded> = {
  name: 'updateRecurringInvoice',
  input: UpdateRecurringInvoiceInput,
  returns: { recurringInvoice: RecurringInvoice },
  size: ({ lines = [] }) => STORED_LIST_SIZE + lines.length,

  async load(transaction, inputs) {
    const [schedules, byExternalId] = await Promise.all([
      transaction.findEach(RecurringInvoice, 'id', pluck(inputs, 'recurringInvoiceId')),
      transaction.findEach(RecurringInvoice, 'externalId', pluck(inputs, 'externalId')),
    ]);
    const [templates, customers] = await Promise.all([
      transaction.findEach(InvoiceTemplate, 'id', pluck([...schedules.values()], 'templateId')),
      transaction.findEach(Customer, 'id', pluck([...schedules.values()], 'customerId')),
    ]);
    const accounts = await loadRevenueAccounts(transaction, [...inputs, ...templates.values()]);
    return { schedules, byExternalId, templates, customers, accounts };
  },

  decide(books, input, { schedules, byExternalId, templates, customers, accounts }) {
    const { startsOn, externalId } = input;
    const schedule = found(schedules.get(input.recurringInvoiceId), 'recurring invoice', ['recurringInvoiceId']);
    const customer = present(customers.get(schedule.customerId));
    const former = present(templates.get(schedule.templateId));
    refuseErased(customer, ['recurringInvoiceId']);
    refuseEnded(schedule, 'changed');
    const holder = byExternalId.get(externalId);
    if (holder?.id !== schedule.id) refuseTakenExternalId(holder, 'recurring invoice');
    refuseConflict(editableSchedule(schedule, former), input, input.expectedVersion);
    const standing = standingOn(books.today, schedule);
    const calendar = changedCalendar(standing, input, books.today);
    const given = TEMPLATE_FIELDS.filter((name) => input[name] !== undefined);
    const columns =
      given.length > 0 &&
      checkTemplate(books.tenant, customer, accounts, Object.assign({}, former, pick(input, given)));

    moveOn(books, { ...standing, calendar });
    const template = columns ? stageTemplate(books, columns) : former;
    templates.set(template.id, template);
    byExternalId.delete(schedule.externalId);
    books.update(schedule, { startsOn, externalId, ...fromTemplate(template, calendar) });
    if (schedule.externalId !== null) byExternalId.set(schedule.externalId, schedule);
    books.emit('recurring_invoice.updated', scheduleSnapshot(schedule));
    announceIfEnded(books, schedule);
    return { recurringInvoice: schedule };
  },
};

export function editableSchedule(schedule: RecurringInvoice, template: InvoiceTemplate): Editable {
  // As on a draft, prices mean nothing without their currency and their kind. Nor does a count without its interval.
  const prices = [template.currency, template.pricesIncludeTax, ...template.lines];
  const length = [schedule.every, schedule.interval];
  return {
    ...pick(schedule, ['timing', 'startsOn', 'endsOn', 'externalId']),
    ...pick(template, TEMPLATE_FIELDS),
    interval: length,
    every: length,
    currency: prices,
    pricesIncludeTax: prices,
    lines: prices,
  };
}
