import { FieldResolver, Resolver, Root } from 'type-graphql';
import { newestFirst, type Page } from '../../../platform/database/paging';
import { isAmong } from '../../../platform/database/planner';
import { PageArgs, Paged } from '../../../platform/graphql/connection';
import { MoneyType } from '../../../platform/graphql/money';
import type { Reader } from '../../../platform/graphql/reader';
import { Reads, Relation } from '../../../platform/graphql/resolvers';
import { DateScalar } from '../../../platform/graphql/scalars';
import { mapPage } from '../../../platform/lists/page';
import { indexBy, present } from '../../../platform/values/collections';
import type { Day } from '../../../platform/values/dates';
import { type Money, money } from '../../../platform/values/money';
import { InvoiceType } from '../../invoices/api/invoice.types';
import { Invoice } from '../../invoices/invoice.entity';
import { Movement } from '../../invoices/movement.entity';
import { type Allocation, allocationsIn, findAllocations, findAmountsApplied } from '../allocations';
import { Payment } from '../payment.entity';
import {
  AllocationConnection,
  AllocationType,
  InvoicePaymentConnection,
  InvoicePaymentEdge,
  PaymentType,
} from './payment.types';

const HAS_SOME_OF_IT = isAmong(
  'item.id',
  `SELECT invoice_id FROM movements WHERE tenant_id = :tenantId AND payment_id = parent.id
   GROUP BY invoice_id HAVING sum(due_change) < 0`,
);

@Resolver(() => PaymentType)
export class PaymentAllocationsResolver {
  @Relation(
    () => [AllocationType],
    'The invoices that have some of it now, the one paid last first. For many, take `allocationsConnection`.',
  )
  async allocations(@Root() { id, currency }: Payment, @Reads() reader: Reader): Promise<Readonly<AllocationType>[]> {
    return allocationsIn(await reader.findAll(Movement, 'paymentId', id)).map((allocation) => ({
      ...allocation,
      currency,
    }));
  }

  @Relation(() => AllocationConnection, 'The invoices that have some of it now, newest invoice first.')
  async allocationsConnection(
    @Root() { id, currency }: Payment,
    @Paged() args: PageArgs,
    @Reads() reader: Reader,
  ): Promise<Page<Readonly<AllocationType>>> {
    const page = await reader.pageUnder(id, newestFirst(Invoice), args, HAS_SOME_OF_IT);
    const allocations = await Promise.all(
      page.nodes.map((invoice) => reader.load(findAllocations, { paymentId: id, invoiceId: invoice.id })),
    );
    const byInvoice = indexBy(allocations, ({ invoiceId }) => invoiceId);
    return mapPage(page, (invoice) => ({ ...present(byInvoice.get(invoice.id)), currency }));
  }
}

@Resolver(() => AllocationType)
export class AllocationResolver {
  @Relation(() => InvoiceType, 'The invoice.')
  invoice(@Root() { invoiceId }: Allocation, @Reads() reader: Reader): Promise<Invoice> {
    return reader.get(Invoice, invoiceId);
  }
}

@Resolver(() => InvoiceType)
export class InvoicePaymentsResolver {
  @FieldResolver(() => DateScalar, {
    nullable: true,
    description: 'The first day on which credit can be applied to its amount due. Null on a draft. Staff only.',
  })
  payableSince(@Root() { lastRaisedOn }: Invoice): Day | null {
    return lastRaisedOn;
  }

  @FieldResolver(() => DateScalar, {
    nullable: true,
    description: 'While anything is written off, the day of the last write-off. Staff only.',
  })
  writtenOffOn(@Root() { writtenOffOn }: Invoice): Day | null {
    return writtenOffOn;
  }

  @Relation(() => InvoicePaymentConnection, 'Every payment that was ever applied to it, newest first.')
  async payments(
    @Root() { id }: Invoice,
    @Paged() args: PageArgs,
    @Reads() reader: Reader,
  ): Promise<Readonly<InvoicePaymentConnection>> {
    const page = await reader.pageUnder(
      id,
      newestFirst(Payment),
      args,
      isAmong('item.id', 'SELECT payment_id FROM movements WHERE tenant_id = :tenantId AND invoice_id = parent.id'),
    );
    return { ...page, edges: page.edges.map((edge) => ({ ...edge, invoiceId: id })) };
  }
}

@Resolver(() => InvoicePaymentEdge)
export class InvoicePaymentEdgeResolver {
  @Relation(() => MoneyType, 'What this invoice has of the payment now: zero once unallocated or reversed.')
  async amountApplied(@Root() { invoiceId, node }: InvoicePaymentEdge, @Reads() reader: Reader): Promise<Money> {
    return money(await reader.load(findAmountsApplied, { paymentId: node.id, invoiceId }), node.currency);
  }
}
