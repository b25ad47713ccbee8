import { ArrayUnique } from 'class-validator';
import { Field, ID, InputType } from 'type-graphql';
import { MoneyInput } from '../../../platform/graphql/money';
import { IsList, IsName, IsNotBlank, IsPositiveAmount, IsText } from '../../../platform/graphql/rules';
import { AmountScalar, DateScalar } from '../../../platform/graphql/scalars';
import { NullableField } from '../../../platform/graphql/types';
import { ClearableField } from '../../../platform/graphql/validation';
import type { Day } from '../../../platform/values/dates';
import type { Decimal } from '../../../platform/values/decimal';
import { Nested } from '../../../platform/writer/input-errors';
import { RefundAtBankInput, RefundFailureInput } from './refund-at-bank.input';

const ACCOUNT_DESCRIPTION = 'The asset account that received the money. Defaults to `cash`.';
const SEPARATE_DESCRIPTION =
  'Books it even though a bank line has booked a payment of this customer, account and amount within five days. That is otherwise a DUPLICATE.';

function NamesEachInvoiceOnce(): PropertyDecorator {
  return ArrayUnique((allocation: AllocationInput) => allocation.invoiceId, {
    message: 'allocations must name each invoice once.',
  });
}

@InputType({ description: 'The invoice to settle, and the payment that does it.' })
export class SettleInvoiceInput {
  @Field(() => ID, { description: 'An invoice with something due.' })
  invoiceId!: string;

  @NullableField(() => MoneyInput, 'If given, it must equal the amount due.')
  @Nested(() => MoneyInput)
  amount?: MoneyInput;

  @NullableField(
    () => String,
    "The bank's or processor's id for the payment; case-sensitive, and unique among the tenant's payments.",
  )
  @IsName()
  externalId?: string;

  @NullableField(() => DateScalar, 'Defaults to today.')
  receivedOn?: Day;

  @NullableField(() => String, ACCOUNT_DESCRIPTION)
  accountCode?: string;

  @NullableField(() => Boolean, SEPARATE_DESCRIPTION)
  separate?: boolean;
}

@InputType({ description: 'Part of a payment, for one invoice.' })
export class AllocationInput {
  @Field(() => ID, { description: 'An open or written-off invoice of the same customer and currency.' })
  invoiceId!: string;

  @Field(() => AmountScalar, { description: 'Above zero, and at most what is due and written off together.' })
  @IsPositiveAmount()
  amount!: Decimal;
}

@InputType({ description: 'Money that arrived.' })
export class RecordPaymentInput {
  @Field(() => ID, { description: 'Who paid.' })
  customerId!: string;

  @Field(() => MoneyInput, { description: 'What the customer paid, in the currency of their invoices.' })
  @Nested(() => MoneyInput)
  amount!: MoneyInput;

  @NullableField(
    () => MoneyInput,
    'What the bank or processor kept, in the currency that arrived. The customer is credited with all of `amount`.',
  )
  @Nested(() => MoneyInput)
  fee?: MoneyInput;

  @NullableField(
    () => MoneyInput,
    'What reached the account after any fee, where that is another currency than `amount`.',
  )
  @Nested(() => MoneyInput)
  received?: MoneyInput;

  @Field(() => String, {
    description:
      "The bank's or processor's id, or a receipt number. Required, so that a retry under a new key is still caught.",
  })
  @IsName()
  externalId!: string;

  @NullableField(() => DateScalar, 'Defaults to today.')
  receivedOn?: Day;

  @NullableField(() => String, ACCOUNT_DESCRIPTION)
  accountCode?: string;

  @NullableField(
    () => [ID],
    "Paid in this order, each up to its amount due and then its write-off, which is undone. What is left becomes the customer's credit. An invoice of another customer or currency is refused.",
  )
  @IsList(0)
  invoiceIds?: string[];

  @NullableField(() => [AllocationInput], 'Exact amounts, all or nothing, instead of invoiceIds.')
  @NamesEachInvoiceOnce()
  @IsList(0)
  @Nested(() => AllocationInput)
  allocations?: AllocationInput[];

  @NullableField(
    () => ID,
    'A reversed payment whose externalId and refunds this one takes over, once: the way to correct a mistaken entry.',
  )
  replacesPaymentId?: string;

  @NullableField(() => Boolean, SEPARATE_DESCRIPTION)
  separate?: boolean;
}

@InputType({ description: 'What the bank really did for a refund of a payment that is corrected.' })
export class RefundCorrectionInput extends RefundAtBankInput {
  @Field(() => ID, { description: 'A refund of the payment.' })
  refundId!: string;
}

@InputType({ description: 'What was wrong about a payment. Whatever is left out stays as it was.' })
export class CorrectPaymentInput {
  @Field(() => ID, { description: 'The payment, reversed or not.' })
  paymentId!: string;

  @NullableField(() => ID, 'Who paid. If that is someone else, the money becomes their credit.')
  customerId?: string;

  @NullableField(() => MoneyInput, 'What the customer paid. At least what has been refunded.')
  @Nested(() => MoneyInput)
  amount?: MoneyInput;

  @ClearableField(() => MoneyInput, 'What the bank or processor kept, in the currency that arrived. Null: nothing.')
  @Nested(() => MoneyInput)
  fee?: MoneyInput | null;

  @ClearableField(
    () => MoneyInput,
    'What reached the account after any fee, in another currency than `amount`. Null: it was not converted.',
  )
  @Nested(() => MoneyInput)
  received?: MoneyInput | null;

  @NullableField(
    () => [RefundCorrectionInput],
    'Replaces what was booked at the bank for these refunds. If the currency that arrived changes, those booked in the old one are required.',
  )
  @ArrayUnique((refund: RefundCorrectionInput) => refund.refundId, { message: 'refunds must name each refund once.' })
  @IsList(0)
  @Nested(() => RefundCorrectionInput)
  refunds?: RefundCorrectionInput[];

  @NullableField(() => [RefundFailureInput], 'Replaces what was booked as coming back when these refunds failed.')
  @ArrayUnique((failure: RefundFailureInput) => failure.refundId, {
    message: 'failedRefunds must name each refund once.',
  })
  @IsList(0)
  @Nested(() => RefundFailureInput)
  failedRefunds?: RefundFailureInput[];

  @NullableField(() => String, 'For a payment that has none, and required there.')
  @IsName()
  externalId?: string;

  @NullableField(() => DateScalar, 'When it arrived. Left out: the same day or, if that is closed, the first open one.')
  receivedOn?: Day;

  @NullableField(() => String, 'The asset account that received the money.')
  accountCode?: string;

  @NullableField(() => String, 'Kept in the ledger and the event.')
  @IsText()
  reason?: string;

  @NullableField(() => Boolean, SEPARATE_DESCRIPTION)
  separate?: boolean;
}

@InputType({ description: 'Unapplied money to apply.' })
export class AllocatePaymentInput {
  @Field(() => ID, { description: 'A payment with money unapplied.' })
  paymentId!: string;

  @Field(() => [AllocationInput], { description: 'Exact amounts, all or nothing.' })
  @NamesEachInvoiceOnce()
  @IsList(1)
  @Nested(() => AllocationInput)
  allocations!: AllocationInput[];

  @NullableField(() => DateScalar, 'Defaults to today.')
  effectiveOn?: Day;
}

@InputType({ description: 'The allocation to undo.' })
export class UnallocatePaymentInput {
  @Field(() => ID, { description: 'The payment.' })
  paymentId!: string;

  @Field(() => ID, { description: 'The invoice that gives back all it has of the payment.' })
  invoiceId!: string;

  @NullableField(() => DateScalar, 'Defaults to today.')
  effectiveOn?: Day;
}

@InputType({ description: 'The payment to undo.' })
export class ReversePaymentInput {
  @Field(() => ID, { description: 'The payment.' })
  paymentId!: string;

  @NullableField(() => DateScalar, 'Defaults to today.')
  effectiveOn?: Day;

  @NullableField(() => MoneyInput, 'What the bank charged for taking it back, in the currency that left.')
  @Nested(() => MoneyInput)
  fee?: MoneyInput;

  @NullableField(
    () => MoneyInput,
    "All that left the account, with any fee. Left out: what had reached it, and `fee`. The payment's own fee and conversion are then undone.",
  )
  @Nested(() => MoneyInput)
  paidOut?: MoneyInput;

  @Field(() => String, { description: 'Kept in the ledger and the event.' })
  @IsNotBlank()
  @IsText()
  reason!: string;
}
