import { InputType } from 'type-graphql';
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
