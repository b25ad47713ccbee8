import { Resolver, Root } from 'type-graphql';
import { newestFirst, type Page } from '../../../platform/database/paging';
import { PageArgs, Paged } from '../../../platform/graphql/connection';
import { mutationsFor } from '../../../platform/graphql/mutation';
import type { Reader } from '../../../platform/graphql/reader';
import { NullableRelation, QueryFor, Reads, Relation } from '../../../platform/graphql/resolvers';
import { valueIndex } from '../../../platform/lists/indexes';
import { InvoiceType } from '../../invoices/api/invoice.types';
import { Invoice } from '../../invoices/invoice.entity';
import { InvoiceTemplate } from '../invoice-template.entity';
import { issueRecurringPeriod } from '../issue-period';
import { skipRecurringPeriod } from '../periods';
import { RecurringInvoice } from '../recurring-invoice.entity';
import { RecurringPeriod } from '../recurring-period.entity';
import { RecurringPeriodConnection, RecurringPeriodPayload, RecurringPeriodType } from './period.types';
import { RecurringInvoiceType } from './schedule.types';
import { InvoiceTemplateType } from './template.types';

const HAS_FAILED = "item.status = 'FAILED'";

@Resolver(() => RecurringPeriodType)
export class RecurringPeriodResolver {
  @QueryFor('READER', () => RecurringPeriodConnection, 'The periods that could not be issued yet, newest first.')
  failedRecurringPeriods(@Paged() args: PageArgs, @Reads() reader: Reader): Promise<Page<RecurringPeriod>> {
    return reader.page(newestFirst(RecurringPeriod), args, {
      narrow: (query) => query.andWhere(HAS_FAILED),
      indexes: [valueIndex('item.status', 'FAILED', { condition: HAS_FAILED })],
    });
  }

  @Relation(() => RecurringInvoiceType, 'Its schedule.')
  recurringInvoice(@Root() period: RecurringPeriod, @Reads() reader: Reader): Promise<RecurringInvoice> {
    return reader.get(RecurringInvoice, period.recurringInvoiceId);
  }

  @Relation(() => InvoiceTemplateType, 'What it was, or is to be, billed with.')
  template(@Root() { templateId }: RecurringPeriod, @Reads() reader: Reader): Promise<InvoiceTemplate> {
    return reader.get(InvoiceTemplate, templateId);
  }

  @NullableRelation(() => InvoiceType, 'Null unless it is ISSUED.')
  async invoice(@Root() { invoiceId }: RecurringPeriod, @Reads() reader: Reader): Promise<Invoice | undefined> {
    return invoiceId === null ? undefined : reader.get(Invoice, invoiceId);
  }
}

@Resolver(() => InvoiceType)
export class InvoiceScheduleResolver {
  @NullableRelation(() => RecurringInvoiceType, 'The schedule that made it, if one did. Staff only.')
  async recurringInvoice(@Root() { id }: Invoice, @Reads() reader: Reader): Promise<RecurringInvoice | undefined> {
    const period = await reader.findBy(RecurringPeriod, 'invoiceId', id);
    return period && reader.get(RecurringInvoice, period.recurringInvoiceId);
  }
}

export const periodMutations = mutationsFor('WRITER', RecurringPeriodPayload, [
  [issueRecurringPeriod, 'Tries a period now, without waiting for a worker. A refusal says what is still in the way.'],
  [skipRecurringPeriod, 'Gives up a period that has no invoice, for good.'],
]);
