import { ArrayUnique } from 'class-validator';
import { Field, ID, InputType } from 'type-graphql';
import { MoneyInput } from '../../../../platform/graphql/money';
import { IsList, IsNotBlank, IsPositiveAmount, IsText, Rule } from '../../../../platform/graphql/rules';
import { AmountScalar, DateScalar } from '../../../../platform/graphql/scalars';
import { NullableField } from '../../../../platform/graphql/types';
import type { Day } from '../../../../platform/values/dates';
import type { Decimal } from '../../../../platform/values/decimal';
import { Nested } from '../../../../platform/writer/input-errors';
import { AllocationInput } from '../../../payments/api/payment.inputs';

/** Each of these takes some round trips under the tenant's lock. */
const MAX_STEPS = 100;
const THE_REST = 'One part of a match may leave it out, and takes the rest.';

@InputType()
class Transfer {
  @NullableField(() => AmountScalar, `How much of the line this is, in its currency and above zero. ${THE_REST}`)
  @IsPositiveAmount()
  share?: Decimal;

  @NullableField(() => AmountScalar, "What the bank kept or charged, in the line's currency. It goes to `bank-fees`.")
  @IsPositiveAmount()
  fee?: Decimal;
}

@InputType({ description: "A customer's payment that a line brought, and that is not in the books yet." })
export class BankPaymentInput extends Transfer {
  @Field(() => ID, { description: 'Who paid.' })
  customerId!: string;

  @NullableField(
    () => MoneyInput,
    'What the customer paid, if that was another currency. Left out: `share` plus `fee`.',
  )
  @Nested(() => MoneyInput)
  amount?: MoneyInput;

  @NullableField(() => [ID], "Paid in this order. What is left becomes the customer's credit.")
  invoiceIds?: string[];

  @NullableField(() => [AllocationInput], 'Exact amounts, instead of invoiceIds.')
  allocations?: AllocationInput[];
}

@InputType({ description: 'A refund that a line paid out, and that is not in the books yet.' })
export class BankRefundInput extends Transfer {
  @Field(() => ID, { description: "The payment that it comes from, which arrived in the line's account." })
  paymentId!: string;

  @NullableField(
    () => MoneyInput,
    'What was refunded, if the payment is in another currency. Left out: `share` less `fee`.',
  )
  @Nested(() => MoneyInput)
  amount?: MoneyInput;

  @NullableField(() => ID, 'Which invoice gives the money up, where the payment paid several.')
  invoiceId?: string;
}

@InputType({
  description: 'A payment that the bank took back with this line. It is reversed, and its invoices reopen.',
})
export class BankReturnInput extends Transfer {
  @Field(() => ID, { description: "The payment, which arrived in the line's account." })
  paymentId!: string;
}

@InputType({ description: 'Part of a line, for a ledger account.' })
export class BankSplitInput {
  @Field(() => String, { description: "Any account but the two control accounts and the line's own." })
  accountCode!: string;

  @NullableField(
    () => AmountScalar,
    `How much of the line this is. Negative if it runs against the line, like a fee taken from a payout. ${THE_REST}`,
  )
  @Rule('not be zero', (share: Decimal) => share !== '0')
  share?: Decimal;
}

@InputType({ description: 'Names one bank line.' })
export class BankLineIdInput {
  @Field(() => ID, { description: 'The line.' })
  lineId!: string;
}

@InputType({ description: 'What a line is. Its parts can be combined, and together must come to exactly its amount.' })
export class MatchBankLineInput extends BankLineIdInput {
  @NullableField(() => [ID], "Money that is in the books already: entries on the line's ledger account.")
  @ArrayUnique({ message: 'postingIds must name each posting once.' })
  @IsList(0)
  postingIds?: string[];

  @NullableField(
    () => [ID],
    "Payments that were entered for another account. They are corrected to the line's. Those entered in one other currency are converted into the whole line, and must be its only parts.",
  )
  @ArrayUnique({ message: 'movedPaymentIds must name each payment once.' })
  @IsList(0, MAX_STEPS)
  movedPaymentIds?: string[];

  @NullableField(() => [BankPaymentInput], 'Payments to record.')
  @IsList(0)
  @Nested(() => BankPaymentInput)
  payments?: BankPaymentInput[];

  @NullableField(() => [BankRefundInput], 'Refunds to record.')
  @IsList(0, MAX_STEPS)
  @Nested(() => BankRefundInput)
  refunds?: BankRefundInput[];

  @NullableField(() => [BankReturnInput], 'Payments to reverse.')
  @IsList(0, MAX_STEPS)
  @Nested(() => BankReturnInput)
  returns?: BankReturnInput[];

  @NullableField(() => [BankSplitInput], 'Ledger accounts to post to, in one journal entry.')
  @IsList(0, MAX_STEPS)
  @Nested(() => BankSplitInput)
  splits?: BankSplitInput[];

  @NullableField(
    () => String,
    "Of the journal entry, or the reason for a refund or return. Defaults to the line's text.",
  )
  @IsNotBlank()
  @IsText()
  description?: string;

  @NullableField(
    () => DateScalar,
    "The day of what is booked. Defaults to the line's or, if that is closed, the first open one.",
  )
  effectiveOn?: Day;

  @NullableField(
    () => Boolean,
    'Books it even if an unmatched posting looks like the same money, which is otherwise a DUPLICATE.',
  )
  separate?: boolean;
}

@InputType({ description: 'The match to undo.' })
export class UnmatchBankLineInput extends BankLineIdInput {
  @NullableField(() => Boolean, 'Leaves what the match booked in the books, where it can be matched again.')
  keepBooked?: boolean;
}

@InputType({ description: 'The line to set aside.' })
export class IgnoreBankLineInput extends BankLineIdInput {
  @NullableField(() => String, 'Kept in the event.')
  @IsText()
  reason?: string;
}

@InputType({ description: 'The lines to look at again.' })
export class ReexamineBankLinesInput {
  @NullableField(() => ID, "Left out: every account's.")
  bankAccountId?: string;
}
