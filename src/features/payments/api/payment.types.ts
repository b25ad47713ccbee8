import { Field, ObjectType } from 'type-graphql';
import type { PageInfo } from '../../../platform/database/paging';
import { connectionOf, PageInfoType, TotalCount } from '../../../platform/graphql/connection';
import { DateScalar } from '../../../platform/graphql/scalars';
import { MoneyField, NodeType, NullableField, PayloadType } from '../../../platform/graphql/types';
import type { Day } from '../../../platform/values/dates';
import { InvoiceType } from '../../invoices/api/invoice.types';
import type { Invoice } from '../../invoices/invoice.entity';
import { Payment } from '../payment.entity';

@NodeType(
  Payment,
  'Money received from a customer. amount = its allocations + amountUnapplied + amountRefunded + amountReversed.',
)
export class PaymentType {
  @MoneyField('What the customer paid, before any fee or conversion.')
  amount!: bigint;

  @Field(() => DateScalar, { description: 'The day on which it arrived, and posts.' })
  receivedOn!: Day;

  @NullableField(() => String, "The bank's or processor's id for it.")
  externalId?: string;
}

export const { Connection: PaymentConnection } = connectionOf('Payment', () => PaymentType);

@ObjectType('Allocation', { description: 'What one invoice has of a payment now.' })
export class AllocationType {
  @MoneyField('Above zero: an allocation that was undone is not listed.')
  amount!: bigint;

  @Field(() => DateScalar, { description: 'The last day on which some of it was applied.' })
  lastAppliedOn!: Day;
}

export const { Connection: AllocationConnection } = connectionOf('Allocation', () => AllocationType);

@ObjectType({ description: 'A payment that was applied to an invoice.' })
export class InvoicePaymentEdge {
  @Field(() => String, { description: 'Pass it as `after` or `before` to continue from here.' })
  cursor!: string;

  @Field(() => PaymentType, { description: 'The payment.' })
  node!: Payment;

  invoiceId!: string;
}

@ObjectType({ description: "One page of an invoice's payments." })
export class InvoicePaymentConnection {
  @Field(() => [InvoicePaymentEdge], { description: 'The payments, each with what this invoice has of it.' })
  edges!: Readonly<InvoicePaymentEdge>[];

  @Field(() => [PaymentType], { description: 'The payments.' })
  nodes!: Payment[];

  @Field(() => PageInfoType, { description: 'How to go on.' })
  pageInfo!: PageInfo;

  @TotalCount()
  totalCount!: () => Promise<number>;
}

@PayloadType('The outcome of a settlement.')
export class SettleInvoicePayload {
  @NullableField(() => InvoiceType, 'Null on a refusal.')
  invoice?: Invoice;

  @NullableField(() => PaymentType, 'The one payment that this key made. Null on a refusal.')
  payment?: Payment;
}

@PayloadType('The outcome of recording or moving a payment.')
export class PaymentPayload {
  @NullableField(() => PaymentType, 'Null on a refusal.')
  payment?: Payment;
}
