import { Args, Resolver, Root } from 'type-graphql';
import { newestFirst, type Order, type Page } from '../../../platform/database/paging';
import { isAmong } from '../../../platform/database/planner';
import { PageArgs, Paged } from '../../../platform/graphql/connection';
import { VERSION_FIELD } from '../../../platform/graphql/expected-version';
import { OrderArg } from '../../../platform/graphql/list-arguments';
import { bulkMutationFor, mutationsFor } from '../../../platform/graphql/mutation';
import type { Reader } from '../../../platform/graphql/reader';
import { Costly, IdArg, NullableRelation, QueryFor, Reads, Relation } from '../../../platform/graphql/resolvers';
import type { Event } from '../../../platform/writer/event.entity';
import { EVENT_LOG } from '../../../platform/writer/events';
import { versionOf } from '../../../platform/writer/versions';
import { CustomerType } from '../../customers/api/customer.types';
import { Customer } from '../../customers/customer.entity';
import { EventConnection } from '../../events/api/event.types';
import { InvoiceConnection } from '../../invoices/api/invoice.types';
import { Invoice } from '../../invoices/invoice.entity';
import { endRecurringInvoice, pauseRecurringInvoice, resumeRecurringInvoice } from '../change-status';
import { createRecurringInvoice } from '../create-recurring-invoice';
import { InvoiceTemplate } from '../invoice-template.entity';
import { RecurringInvoice } from '../recurring-invoice.entity';
import { RecurringPeriod } from '../recurring-period.entity';
import { scheduleListing, type ScheduleSortKey, selectSchedules } from '../schedule-list';
import { editableSchedule, updateRecurringInvoice } from '../update-recurring-invoice';
import { RecurringPeriodConnection } from './period.types';
import { RecurringInvoiceFilter, RecurringInvoiceOrder } from './schedule-list.inputs';
import { RecurringInvoiceConnection, RecurringInvoicePayload, RecurringInvoiceType } from './schedule.types';
import { InvoiceTemplateType } from './template.types';

const ITS_PERIODS = 'recurring_periods WHERE tenant_id = :tenantId AND recurring_invoice_id = parent.id';

@Resolver(() => RecurringInvoiceType)
export class RecurringInvoiceResolver {
  @QueryFor('READER', () => RecurringInvoiceType, 'One schedule, or null if there is none.', { nullable: true })
  recurringInvoice(@IdArg() id: string, @Reads() reader: Reader): Promise<RecurringInvoice | undefined> {
    return reader.find(RecurringInvoice, id);
  }

  @QueryFor('READER', () => RecurringInvoiceConnection, 'Schedules.')
  recurringInvoices(
    @Args(() => RecurringInvoiceFilter) filter: RecurringInvoiceFilter,
    @OrderArg(RecurringInvoiceOrder) order: Order<ScheduleSortKey> | null,
    @Paged() args: PageArgs,
    @Reads() reader: Reader,
  ): Promise<Page<RecurringInvoice>> {
    return reader.page(scheduleListing(order), args, selectSchedules(filter, order));
  }

  @Relation(() => CustomerType, 'Who is billed.')
  customer(@Root() { customerId }: RecurringInvoice, @Reads() reader: Reader): Promise<Customer> {
    return reader.get(Customer, customerId);
  }

  @Relation(() => InvoiceTemplateType, 'What its next invoices will hold.')
  template(@Root() { templateId }: RecurringInvoice, @Reads() reader: Reader): Promise<InvoiceTemplate> {
    return reader.get(InvoiceTemplate, templateId);
  }

  @NullableRelation(() => String, VERSION_FIELD.description)
  @Costly()
  async version(@Root() schedule: RecurringInvoice, @Reads() reader: Reader): Promise<string> {
    return versionOf(editableSchedule(schedule, await reader.get(InvoiceTemplate, schedule.templateId)));
  }

  @Relation(() => RecurringPeriodConnection, 'The periods that have come due, latest first.')
  periods(
    @Root() { id }: RecurringInvoice,
    @Paged() args: PageArgs,
    @Reads() reader: Reader,
  ): Promise<Page<RecurringPeriod>> {
    return reader.pageUnder(
      id,
      newestFirst(RecurringPeriod),
      args,
      isAmong('item.id', `SELECT id FROM ${ITS_PERIODS}`),
    );
  }

  @Relation(() => InvoiceConnection, 'The invoices and drafts that it has made, newest first.')
  invoices(@Root() { id }: RecurringInvoice, @Paged() args: PageArgs, @Reads() reader: Reader): Promise<Page<Invoice>> {
    return reader.pageUnder(
      id,
      newestFirst(Invoice),
      args,
      isAmong('item.id', `SELECT invoice_id FROM ${ITS_PERIODS}`),
    );
  }

  @Relation(() => EventConnection, 'The audit trail, oldest first.')
  events(@Root() { id }: RecurringInvoice, @Paged() args: PageArgs, @Reads() reader: Reader): Promise<Page<Event>> {
    return reader.pageUnder(id, EVENT_LOG, args, 'item.subjectId = parent.id');
  }
}

export const scheduleMutations = mutationsFor('WRITER', RecurringInvoicePayload, [
  [createRecurringInvoice, 'Adds a schedule. A worker issues its invoices, and at once those that are due.'],
  [updateRecurringInvoice, 'Changes a schedule. Periods whose billing day has come keep what it said then.'],
  [pauseRecurringInvoice, 'Stops billing after today, until it is resumed.'],
  [resumeRecurringInvoice, 'Bills again from today. Periods whose billing day passed in the pause are never billed.'],
  [endRecurringInvoice, 'Stops billing after today, for good. Periods that have come due are still issued.'],
]);

export const createRecurringInvoices = bulkMutationFor('WRITER', RecurringInvoicePayload, createRecurringInvoice, {
  mutation: 'createRecurringInvoices',
  argument: 'schedules',
  item: 'NewRecurringInvoice',
});
