import type { RowsBy } from '../../platform/database/transaction';
import { pluck } from '../../platform/values/collections';
import { found, refuseTakenExternalId } from '../../platform/values/refusal';
import type { Operation } from '../../platform/writer/operation';
import { refuseArchived } from '../customers/archive';
import { Customer } from '../customers/customer.entity';
import { loadRevenueAccounts } from '../invoices/revenue-accounts';
import type { Account } from '../ledger/account.entity';
import { CreateRecurringInvoiceInput } from './api/schedule.inputs';
import { RecurringInvoice } from './recurring-invoice.entity';
import { newCalendar } from './set-calendar';
import { scheduleSnapshot } from './snapshots';
import { stateOf } from './standing';
import { checkTemplate, fromTemplate, stageTemplate } from './templates';

interface Loaded {
  customers: RowsBy<Customer>;
  byExternalId: RowsBy<RecurringInvoice>;
  accounts: RowsBy<Account>;
}

export interface ScheduleResult {
  recurringInvoice: RecurringInvoice;
}

export const createRecurringInvoice: Operation<CreateRecurringInvoiceInput, ScheduleResult, Loaded> = {
  name: 'createRecurringInvoice',
  input: CreateRecurringInvoiceInput,
  returns: { recurringInvoice: RecurringInvoice },
  size: ({ lines }) => lines.length,

  async load(transaction, inputs) {
    const [customers, byExternalId, accounts] = await Promise.all([
      transaction.findEach(Customer, 'id', pluck(inputs, 'customerId')),
      transaction.findEach(RecurringInvoice, 'externalId', pluck(inputs, 'externalId')),
      loadRevenueAccounts(transaction, inputs),
    ]);
    return { customers, byExternalId, accounts };
  },

  decide(books, input, { customers, byExternalId, accounts }) {
    const { customerId, startsOn, externalId = null } = input;
    refuseTakenExternalId(byExternalId.get(externalId), 'recurring invoice');
    const customer = found(customers.get(customerId), 'customer', ['customerId']);
    refuseArchived(customer, ['customerId']);
    const calendar = newCalendar(input, books.today);
    const template = stageTemplate(books, checkTemplate(books.tenant, customer, accounts, input));

    const schedule = books.insert(RecurringInvoice, {
      id: books.newId(RecurringInvoice),
      customerId,
      externalId,
      startsOn,
      createdAt: books.now,
      periodCount: 0,
      ...stateOf(calendar, 'ACTIVE'),
      ...fromTemplate(template, calendar),
    });
    if (externalId !== null) byExternalId.set(externalId, schedule);
    books.emit('recurring_invoice.created', scheduleSnapshot(schedule));
    return { recurringInvoice: schedule };
  },
};
