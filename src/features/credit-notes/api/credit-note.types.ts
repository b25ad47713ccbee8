import { ArrayUnique } from 'class-validator';
import { Field, ID, InputType, ObjectType } from 'type-graphql';
import { connectionOf } from '../../../platform/graphql/connection';
import { IsList, IsName, IsPercent, IsText } from '../../../platform/graphql/rules';
import { AmountScalar, DateScalar, DecimalScalar } from '../../../platform/graphql/scalars';
import { MoneyField, NodeType, NullableField, NullableMoneyField, PayloadType } from '../../../platform/graphql/types';
import type { Day } from '../../../platform/values/dates';
import type { Decimal } from '../../../platform/values/decimal';
import { Nested } from '../../../platform/writer/input-errors';
import { InvoiceLineType } from '../../invoices/api/invoice.types';
import { RefundAtBankInput } from '../../payments/api/refund-at-bank.input';
import { RefundType } from '../../payments/api/refund.types';
import type { Refund } from '../../payments/refund.entity';
import { CreditNote } from '../credit-note.entity';

@NodeType(CreditNote, 'Takes back part or all of a sent invoice, with its fee and tax. It never changes.')
export class CreditNoteType {
  @Field(() => String, { description: 'Such as CN-000001: the next of its series when it was issued.' })
  number!: string;

  @Field(() => DateScalar, { description: 'The day on which it posts.' })
  issuedOn!: Day;

  @NullableField(() => String, 'Why it was issued. The customer sees it.')
  reason?: string;

  @MoneyField("The sum of the lines' credits, without tax.")
  subtotal!: bigint;

  @MoneyField('The platform fee given back.')
  platformFee!: bigint;

  @MoneyField('The tax given back.')
  tax!: bigint;

  @MoneyField('Subtotal, platform fee and tax.')
  total!: bigint;
}

export const { Connection: CreditNoteConnection } = connectionOf('CreditNote', () => CreditNoteType);

@ObjectType('CreditNoteLine', { description: 'The credit for one line of the invoice.' })
export class CreditNoteLineType {
  @Field(() => InvoiceLineType, { description: 'The line.' })
  invoiceLine!: object;

  @MoneyField('What is credited, before fee and tax.')
  net!: string;

  @NullableMoneyField("Where the invoice's prices include tax, what is credited with its tax. Otherwise null.")
  gross?: string;
}

@InputType({ description: 'The credit for one line of the invoice.' })
export class CreditNoteLineInput {
  @Field(() => ID, { description: 'The line.' })
  invoiceLineId!: string;

  @NullableField(() => AmountScalar, "Before fee and tax, between zero and what is left of the line's net.")
  net?: Decimal;

  @NullableField(
    () => AmountScalar,
    'In place of `net`, where prices include tax. Crediting a whole line returns exactly its price.',
  )
  gross?: Decimal;
}

@InputType({ description: 'The refund that goes with a credit note.' })
export class CreditNoteRefundInput extends RefundAtBankInput {
  @Field(() => ID, { description: 'A payment of the invoice that is large enough to pay it all back.' })
  paymentId!: string;

  @Field(() => String, { description: "The bank's or processor's id, unique among the tenant's refunds." })
  @IsName()
  externalId!: string;
}

@InputType({ description: 'What to credit.' })
export class CreditNotePricingInput {
  @Field(() => ID, { description: 'A sent invoice.' })
  invoiceId!: string;

  @NullableField(() => [CreditNoteLineInput], 'Left out: everything not yet credited.')
  @ArrayUnique((line: CreditNoteLineInput) => line.invoiceLineId, {
    message: 'lines must name each invoice line once.',
  })
  @IsList(1)
  @Nested(() => CreditNoteLineInput)
  lines?: CreditNoteLineInput[];

  @NullableField(
    () => DecimalScalar,
    'For an imported invoice that came without a rate, and required there: the rate of the tax that it includes.',
  )
  @IsPercent()
  taxPercent?: Decimal;
}

@InputType({ description: 'A new credit note.' })
export class IssueCreditNoteInput extends CreditNotePricingInput {
  @NullableField(() => DateScalar, 'Defaults to today.')
  issuedOn?: Day;

  @NullableField(() => String, 'Shown on the credit note.')
  @IsText()
  reason?: string;

  @NullableField(
    () => CreditNoteRefundInput,
    'Also pays back what the note frees, from this payment. Both are booked, or neither.',
  )
  @Nested(() => CreditNoteRefundInput)
  refund?: CreditNoteRefundInput;
}

@PayloadType('The outcome of issuing a credit note.')
export class CreditNotePayload {
  @NullableField(() => CreditNoteType, 'Null on a refusal.')
  creditNote?: CreditNote;

  @NullableField(() => RefundType, 'The refund, if one was asked for.')
  refund?: Refund;
}
