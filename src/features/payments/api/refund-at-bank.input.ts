import { Field, ID, InputType } from 'type-graphql';
import { MoneyInput } from '../../../platform/graphql/money';
import { NullableField } from '../../../platform/graphql/types';
import { Nested } from '../../../platform/writer/input-errors';

/** What the bank did for a refund. Each input that books one extends it. */
@InputType()
export abstract class RefundAtBankInput {
  @NullableField(() => MoneyInput, 'What the bank or processor charged for the refund, in the currency that left.')
  @Nested(() => MoneyInput)
  fee?: MoneyInput;

  @NullableField(
    () => MoneyInput,
    "All that left the account, with any fee. Required if the payment arrived in another currency. Left out: the refund's amount and `fee`. It is less where the payment's fee was given back.",
  )
  @Nested(() => MoneyInput)
  paidOut?: MoneyInput;
}

@InputType({ description: 'What the bank gave back of a refund that failed.' })
export class RefundFailureInput {
  @Field(() => ID, { description: 'The refund.' })
  refundId!: string;

  @NullableField(() => MoneyInput, 'What the bank kept of it on the way back, in the currency that arrived.')
  @Nested(() => MoneyInput)
  fee?: MoneyInput;

  @NullableField(
    () => MoneyInput,
    "What reached the account after any fee. Left out: all that had left it, less `fee`. The refund's own fee and conversion are then undone.",
  )
  @Nested(() => MoneyInput)
  received?: MoneyInput;
}
