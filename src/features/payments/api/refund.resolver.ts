import { Args, Resolver, Root } from 'type-graphql';
import { newestFirst, type Page, whereGiven } from '../../../platform/database/paging';
import { isAmong } from '../../../platform/database/planner';
import { PageArgs, Paged } from '../../../platform/graphql/connection';
import { mutationsFor } from '../../../platform/graphql/mutation';
import type { Reader } from '../../../platform/graphql/reader';
import { IdArg, QueryFor, Reads, Relation } from '../../../platform/graphql/resolvers';
import { Movement } from '../../invoices/movement.entity';
import { failRefund } from '../fail-refund';
import { Payment } from '../payment.entity';
import { failedOn, refundedPaymentId } from '../refund-history';
import { refundPayment } from '../refund-payment';
import { Refund } from '../refund.entity';
import { PaymentType } from './payment.types';
import { RefundConnection, RefundPayload, RefundsArgs, RefundStatusEnum, RefundType } from './refund.types';

/** The refunds that a payment has now: its own and those that it took over, unless a replacement has them. */
function refundOf(paymentId: string): string {
  return isAmong(
    'item.id',
    `SELECT document_id FROM movements
    WHERE tenant_id = :tenantId AND payment_id = ${paymentId} AND kind IN ('REFUND', 'REFUND_MOVED')
    GROUP BY document_id HAVING bool_and(kind = 'REFUND')`,
  );
}

@Resolver(() => RefundType)
export class RefundResolver {
  @QueryFor('READER', () => RefundType, 'One refund, or null if there is none.', { nullable: true })
  refund(@IdArg() id: string, @Reads() reader: Reader): Promise<Refund | undefined> {
    return reader.find(Refund, id);
  }

  @QueryFor('READER', () => RefundConnection, 'Refunds, newest first.')
  refunds(@Args(() => RefundsArgs) args: RefundsArgs, @Reads() reader: Reader): Promise<Page<Refund>> {
    const filter = whereGiven<Refund>({ [refundOf('?')]: args.paymentId, 'item.externalId = ?': args.externalId });
    return reader.page(newestFirst(Refund), args, filter);
  }

  @Relation(() => PaymentType, 'The payment that it comes from, or the one that has replaced that.')
  async payment(@Root() { id }: Refund, @Reads() reader: Reader): Promise<Payment> {
    return reader.get(Payment, refundedPaymentId(await reader.findAll(Movement, 'documentId', id)));
  }

  @Relation(() => RefundStatusEnum, 'Whether the money reached the customer.')
  async status(@Root() { id }: Refund, @Reads() reader: Reader): Promise<string> {
    return failedOn(await reader.findAll(Movement, 'documentId', id), id) ? 'FAILED' : 'SUCCEEDED';
  }
}

@Resolver(() => PaymentType)
export class PaymentRefundsResolver {
  @Relation(() => RefundConnection, 'Its refunds, newest first. A replacement takes them over.')
  refunds(@Root() { id }: Payment, @Paged() args: PageArgs, @Reads() reader: Reader): Promise<Page<Refund>> {
    return reader.pageUnder(id, newestFirst(Refund), args, refundOf('parent.id'));
  }
}

export const refundMutations = mutationsFor('WRITER', RefundPayload, [
  [
    refundPayment,
    'Books money paid back. Takes unapplied money first, then what a credit note freed from its invoices, and only then reopens one.',
  ],
  [failRefund, 'Books a refund that came back. It pays the invoices that it reopened, as far as they are still due.'],
]);
