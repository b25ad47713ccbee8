import { Field, ID, Int, InterfaceType, ObjectType } from 'type-graphql';
import { connectionOf } from '../../../platform/graphql/connection';
import { MoneyType } from '../../../platform/graphql/money';
import {
  CurrencyScalar,
  DateScalar,
  DateTimeScalar,
  DecimalScalar,
  JsonScalar,
} from '../../../platform/graphql/scalars';
import {
  enumOf,
  MoneyField,
  NodeType,
  NullableField,
  NullableMoneyField,
  PayloadType,
} from '../../../platform/graphql/types';
import type { Currency } from '../../../platform/values/currency';
import type { Day } from '../../../platform/values/dates';
import type { Decimal } from '../../../platform/values/decimal';
import type { JsonObject } from '../../../platform/values/json';
import type { Money } from '../../../platform/values/money';
import { SellerDetailsType } from '../../customers/api/seller.types';
import type { TaxCategory } from '../../../platform/values/tax-category';
import { TaxCategoryEnum } from '../../customers/api/party.types';
import type { InvoiceStatus } from '../invoice-summary.entity';
import { Invoice } from '../invoice.entity';
import type { Party } from '../party';
import { categoryOfTax } from '../tax-categories';
import { PeriodType } from './period.types';

export const GROSS_SUBTOTAL = "Where prices include tax, the sum of the lines' `gross`. Otherwise null.";
export const GROSS_FEE =
  'Where prices include tax, the platform fee with its tax. It and `grossSubtotal` add up to the total. Otherwise null.';

export const InvoiceStatusEnum = enumOf<InvoiceStatus>(
  'InvoiceStatus',
  'Follows from what has happened to an invoice; no mutation sets it. A part-paid invoice stays SENT or OVERDUE.',
  {
    DRAFT: 'Not sent yet, so it can change and is not in the books.',
    SENT: 'Something is due.',
    OVERDUE: 'Something is due, and `dueOn` has passed.',
    PAID: 'Nothing is due.',
    CREDITED: 'Credit notes cover all of it.',
    WRITTEN_OFF: 'Nothing is due, and some of it was written off.',
    CANCELLED: 'Withdrawn for good.',
  },
);

@ObjectType('Party', { description: "A seller's or buyer's details, as they were when the invoice was sent." })
class PartyType extends SellerDetailsType {
  @Field(() => String, { description: 'The name.' })
  name!: string;

  @NullableField(() => String, 'The postal address.')
  address?: string;

  @NullableField(() => String, 'The VAT or other tax number.')
  taxId?: string;

  @NullableField(() => String, 'The email address.')
  email?: string;
}

@InterfaceType({ description: 'How an invoice, or the preview of one or of a credit note, comes to its total.' })
export abstract class DocumentTotals {
  @MoneyField("The sum of the lines' nets.")
  subtotal!: bigint;

  @MoneyField('The fee on the subtotal.')
  platformFee!: bigint;

  @MoneyField('The sum of `taxes`.')
  tax!: bigint;

  @MoneyField('Subtotal, platform fee and tax.')
  total!: bigint;

  @NullableMoneyField(GROSS_SUBTOTAL)
  grossSubtotal?: bigint;

  @NullableMoneyField(GROSS_FEE)
  grossPlatformFee?: bigint;

  @Field(() => [InvoiceTaxType], { description: 'Tax by category and rate, lowest rate first.' })
  taxes!: object[];
}

@NodeType(
  Invoice,
  'A bill. Once sent, only its metadata, its status and its paid, credited, written-off and due amounts change.',
  DocumentTotals,
)
export class InvoiceType {
  @NullableField(
    () => String,
    'Such as INV-000001: the next of its series when it was sent, or as it was imported. Null on a draft.',
  )
  number?: string;

  @NullableField(() => String, 'Your own id for this invoice; unique in the tenant.')
  externalId?: string;

  @Field(() => InvoiceStatusEnum, { description: 'Where the invoice stands.' })
  status!: InvoiceStatus;

  @Field(() => CurrencyScalar, { description: 'The currency of all its amounts.' })
  currency!: Currency;

  @NullableField(() => DateScalar, 'The invoice date. Null on a draft.')
  issuedOn?: Day;

  @NullableField(() => Int, 'The days from `issuedOn` to `dueOn`. Null if `dueOn` was given instead.')
  paymentTermsDays?: number;

  @NullableField(() => PeriodType, 'When the goods or services were supplied.')
  servicePeriod?: PeriodType;

  @NullableField(() => String, 'What the customer routes its invoices by, such as a cost centre or a Leitweg-ID.')
  buyerReference?: string;

  @NullableField(() => String, "The number of the customer's order.")
  purchaseOrder?: string;

  @NullableField(() => PartyType, "The tenant's details when it was sent. Null on a draft.")
  seller?: Party;

  @NullableField(() => PartyType, "The customer's details when it was sent. Null on a draft.")
  buyer?: Party;

  @NullableField(() => String, 'A note for the customer.')
  memo?: string;

  @Field(() => Boolean, {
    description: 'Whether unit prices and fixed discounts include tax. Nets, `subtotal` and `platformFee` never do.',
  })
  pricesIncludeTax!: boolean;

  @Field(() => DecimalScalar, { description: 'The rate of the platform fee.' })
  platformFeePercent!: Decimal;

  @MoneyField("The sum of the lines' nets.")
  subtotal!: bigint;

  @MoneyField('The fee on the subtotal. It is taxed like the lines that it comes from.')
  platformFee!: bigint;

  @MoneyField('The sum of `taxes`.')
  tax!: bigint;

  @MoneyField('Subtotal, platform fee and tax.')
  total!: bigint;

  @MoneyField('What it has of payments now.')
  amountPaid!: bigint;

  @MoneyField(
    'The sum of its credit notes. total = amountPaid + amountCredited + amountWrittenOff + amountDue on every sent invoice that is not cancelled.',
  )
  amountCredited!: bigint;

  @MoneyField(
    'What has been given up as bad debt. A key that is limited to a customer reads zero, and finds it in `amountDue`.',
  )
  amountWrittenOff!: bigint;

  @MoneyField('What is left to pay. Zero on a draft and on a cancelled invoice.')
  amountDue!: bigint;

  @NullableField(() => JsonScalar, 'Your own data. Staff only.')
  metadata?: JsonObject;

  @Field(() => DateTimeScalar, { description: 'When the draft was created.' })
  createdAt!: Date;
}

export const { Connection: InvoiceConnection } = connectionOf('Invoice', () => InvoiceType);

@ObjectType('InvoiceLine', { description: 'One thing that is billed.' })
export class InvoiceLineType {
  @Field(() => ID, { description: 'Names the line in a credit note.' })
  id!: string;

  @Field(() => String, { description: 'What is billed.' })
  description!: string;

  @Field(() => DecimalScalar, { description: 'Negative for a rebate or a returned item.' })
  quantity!: Decimal;

  @NullableField(() => String, 'What the quantity counts, as a code of UN/ECE Recommendation 20.')
  unit?: string;

  @Field(() => DecimalScalar, { description: 'Taken off quantity × unit price.' })
  discountPercent!: Decimal;

  @Field(() => DecimalScalar, { description: 'The tax rate.' })
  taxPercent!: Decimal;

  @NullableField(() => String, "Why no tax is charged. Null: documents give the category's usual wording.")
  taxExemptionReason?: string;

  @NullableField(() => String, 'The account that it posts to, if it names one in place of `revenue`. Staff only.')
  accountCode?: string;

  @MoneyField(
    "Quantity × unit price, less the discounts, rounded half away from zero. Where prices include tax, the line's share of its rate's base.",
  )
  net!: bigint;

  @NullableMoneyField('Where prices include tax: quantity × unit price, less the discounts. Otherwise null.')
  gross?: bigint;
}

@ObjectType('InvoiceTax', { description: 'The tax in one category at one rate, rounded once for all its lines.' })
export class InvoiceTaxType {
  @Field(() => TaxCategoryEnum, { description: 'The category.' })
  category!: TaxCategory;

  @Field(() => DecimalScalar, { description: 'The rate.' })
  percent!: Decimal;

  @MoneyField('The nets at this rate, with their platform fee.')
  base!: string;

  @MoneyField('The tax.')
  amount!: string;
}

@ObjectType({ description: 'What an invoice with these lines would come to.', implements: DocumentTotals })
export class InvoicePreview extends DocumentTotals {
  @Field(() => [MoneyType], { description: "Each line's net, in order." })
  lineNets!: Money[];

  @NullableField(() => [MoneyType], "Where prices include tax, each line's gross, in order. Otherwise null.")
  lineGrosses?: Money[];
}

@PayloadType('The outcome of a change to an invoice.')
export class InvoicePayload {
  @NullableField(() => InvoiceType, 'Null on a refusal.')
  invoice?: Invoice;
}

@PayloadType('The outcome of a sweep for overdue invoices.')
export class MarkOverdueInvoicesPayload {
  @NullableField(() => Int, 'How many invoices became overdue.')
  markedCount?: number;

  @NullableField(() => Boolean, 'True if one sweep could not mark them all. Run another, with a new key.')
  hasMore?: boolean;
}

/** Gives each rate its category, and its document's currency, which Money needs. */
export function taxesOf({ taxes, currency }: Pick<Invoice, 'taxes' | 'currency'>): object[] {
  return taxes.map((tax) => ({ ...tax, category: categoryOfTax(tax), currency }));
}
