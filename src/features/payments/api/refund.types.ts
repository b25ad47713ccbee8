import { ArgsType, Field, ID, InputType } from 'type-graphql';
import { connectionOf, PageArgs } from '../../../platform/graphql/connection';
import { MoneyInput } from '../../../platform/graphql/money';
import { IsName, IsText } from '../../../platform/graphql/rules';
import { DateScalar } from '../../../platform/graphql/scalars';
import { enumOf, MoneyField, NodeType, NullableField, PayloadType } from '../../../platform/graphql/types';
import type { Day } from '../../../platform/values/dates';
import { Nested } from '../../../platform/writer/input-errors';
import { Refund } from '../refund.entity';
import { RefundAtBankInput, RefundFailureInput } from './refund-at-bank.input';

export const RefundStatusEnum = enumOf('RefundStatus', 'Whether the money reached the customer.', {
  SUCCEEDED: 'It went out.',
  FAILED: 'It came back.',
});

@NodeType(Refund, 'Money paid back to a customer.')
export class RefundType {
  @MoneyField('What was paid back.')
  amount!: bigint;

  @Field(() => DateScalar, { description: 'The day on which it posts.' })
  refundedOn!: Day;

  @NullableField(() => String, "The bank's or processor's id for it.")
  externalId?: string;

  @NullableField(() => String, 'Why it was made. Staff only.')
  reason?: string;
}

export const { Connection: RefundConnection } = connectionOf('Refund', () => RefundType);

@ArgsType()
export class RefundsArgs extends PageArgs {
  @NullableField(() => ID, "Only this payment's.")
  paymentId?: string | null;

  @NullableField(() => String, 'Only the one with this `externalId`.')
  externalId?: string | null;
}

@InputType({ description: 'Money that was paid back.' })
export class RefundPaymentInput extends RefundAtBankInput {
  @Field(() => ID, { description: 'The payment that it comes from.' })
  paymentId!: string;

  @Field(() => MoneyInput, { description: 'At most what is left of the payment.' })
  @Nested(() => MoneyInput)
  amount!: MoneyInput;

  @Field(() => String, { description: "The bank's or processor's id, unique among the tenant's refunds." })
  @IsName()
  externalId!: string;

  @NullableField(
    () => ID,
    'Which invoice gives the money up, where the payment paid several. Left out: the one paid last.',
  )
  invoiceId?: string;

  @NullableField(() => DateScalar, 'Defaults to today.')
  refundedOn?: Day;

  @NullableField(() => String, 'Kept in the ledger and the event.')
  @IsText()
  reason?: string;
}

@InputType({ description: 'The refund that came back.' })
export class FailRefundInput extends RefundFailureInput {
  @NullableField(() => DateScalar, 'Defaults to today.')
  effectiveOn?: Day;
}

@PayloadType('The outcome of a refund, or of its failure.')
export class RefundPayload {
  @NullableField(() => RefundType, 'Null on a refusal.')
  refund?: Refund;
}
