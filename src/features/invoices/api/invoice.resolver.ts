import { Args, Resolver, Root } from 'type-graphql';
import { newestFirst, type Order, type Page } from '../../../platform/database/paging';
import { isAmong } from '../../../platform/database/planner';
import { PageArgs, Paged } from '../../../platform/graphql/connection';
import { VERSION_FIELD } from '../../../platform/graphql/expected-version';
import { OrderArg } from '../../../platform/graphql/list-arguments';
import type { Reader } from '../../../platform/graphql/reader';
import { Costly, IdArg, NullableRelation, QueryFor, Reads, Relation } from '../../../platform/graphql/resolvers';
import type { Event } from '../../../platform/writer/event.entity';
import { EVENT_LOG } from '../../../platform/writer/events';
import { versionOf } from '../../../platform/writer/versions';
import { CustomerType } from '../../customers/api/customer.types';
import { Customer } from '../../customers/customer.entity';
import { EventConnection } from '../../events/api/event.types';
import { LedgerTransactionConnection } from '../../ledger/api/transaction.types';
import { JOURNAL } from '../../ledger/journal-listing';
import type { LedgerTransaction } from '../../ledger/ledger-transaction.entity';
import { editableDraft } from '../drafts';
import { InvoiceLine } from '../invoice-line.entity';
import { invoiceListing, type InvoiceSortKey, selectInvoices } from '../invoice-list';
import { Invoice } from '../invoice.entity';
import { InvoiceOrder, InvoicesArgs } from './invoice-list.inputs';
import { InvoiceConnection, InvoiceLineType, InvoiceType } from './invoice.types';

@Resolver(() => InvoiceType)
export class InvoiceResolver {
  @QueryFor('READER', () => InvoiceType, 'One invoice, or null if there is none.', { nullable: true })
  invoice(@IdArg() id: string, @Reads() reader: Reader): Promise<Invoice | undefined> {
    return reader.find(Invoice, id);
  }

  @QueryFor('READER', () => InvoiceConnection, 'Invoices.')
  async invoices(
    @Args(() => InvoicesArgs) args: InvoicesArgs,
    @OrderArg(InvoiceOrder) order: Order<InvoiceSortKey> | null,
    @Reads() reader: Reader,
  ): Promise<Page<Invoice>> {
    return reader.page(invoiceListing(order, reader.principal), args, await selectInvoices(reader, args.filter ?? {}));
  }

  @Relation(() => CustomerType, 'Who is billed, with their present details.')
  customer(@Root() { customerId }: Invoice, @Reads() reader: Reader): Promise<Customer> {
    return reader.get(Customer, customerId);
  }

  @NullableRelation(() => String, VERSION_FIELD.description)
  @Costly()
  async version(@Root() invoice: Invoice, @Reads() reader: Reader): Promise<string> {
    return versionOf(editableDraft(invoice, await reader.findAll(InvoiceLine, 'invoiceId', invoice.id)));
  }

  @Relation(() => [InvoiceLineType], 'What is billed, in order.')
  lines(@Root() { id }: Invoice, @Reads() reader: Reader): Promise<InvoiceLine[]> {
    return reader.findAll(InvoiceLine, 'invoiceId', id);
  }

  @NullableRelation(
    () => LedgerTransactionConnection,
    'The ledger transactions that changed it, newest first. Staff only.',
  )
  transactions(
    @Root() { id }: Invoice,
    @Paged() args: PageArgs,
    @Reads() reader: Reader,
  ): Promise<Page<LedgerTransaction>> {
    return reader.pageUnder(
      id,
      JOURNAL,
      args,
      isAmong(
        'item.sequence',
        'SELECT transaction_sequence FROM movements WHERE tenant_id = :tenantId AND invoice_id = parent.id',
      ),
    );
  }

  @NullableRelation(() => EventConnection, 'The audit trail, oldest first. Staff only.')
  events(@Root() { id }: Invoice, @Paged() args: PageArgs, @Reads() reader: Reader): Promise<Page<Event>> {
    return reader.pageUnder(id, EVENT_LOG, args, 'item.subjectId = parent.id');
  }
}

@Resolver(() => CustomerType)
export class CustomerInvoicesResolver {
  @Relation(() => InvoiceConnection, "The customer's invoices, newest first.")
  invoices(@Root() { id }: Customer, @Paged() args: PageArgs, @Reads() reader: Reader): Promise<Page<Invoice>> {
    return reader.pageUnder(id, newestFirst(Invoice), args, 'item.customerId = parent.id');
  }
}
