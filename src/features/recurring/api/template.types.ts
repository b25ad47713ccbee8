import { Field, ID, Int, ObjectType } from 'type-graphql';
import { CurrencyScalar, DecimalScalar, JsonScalar } from '../../../platform/graphql/scalars';
import { MoneyField, NullableField } from '../../../platform/graphql/types';
import type { Currency } from '../../../platform/values/currency';
import type { Decimal } from '../../../platform/values/decimal';
import type { JsonObject } from '../../../platform/values/json';

@ObjectType('InvoiceTemplate', { description: "What a schedule's invoices hold, and what is done with each." })
export class InvoiceTemplateType {
  @Field(() => ID, { description: 'A change to any of its fields makes a new template, with a new id.' })
  id!: string;

  @Field(() => CurrencyScalar, { description: 'The currency of all its amounts.' })
  currency!: Currency;

  @Field(() => Boolean, { description: 'Whether unit prices and fixed discounts include tax.' })
  pricesIncludeTax!: boolean;

  @Field(() => DecimalScalar, { description: 'The rate of the platform fee.' })
  platformFeePercent!: Decimal;

  @MoneyField('What each invoice comes to, with tax.')
  total!: bigint;

  @NullableField(() => Int, "The days to pay. Null: the customer's, or else the tenant's, when each is issued.")
  paymentTermsDays?: number;

  @NullableField(() => String, "What the customer routes its invoices by. Null: the customer's when each is issued.")
  buyerReference?: string;

  @NullableField(() => String, "The number of the customer's order.")
  purchaseOrder?: string;

  @NullableField(() => String, 'A note for the customer.')
  memo?: string;

  @NullableField(() => JsonScalar, 'Your own data. Each invoice gets a copy.')
  metadata?: JsonObject;

  @Field(() => Boolean, { description: 'False: each invoice is left as a draft.' })
  send!: boolean;

  @Field(() => Boolean, { description: 'True: invoices are booked, but not emailed.' })
  skipEmail!: boolean;

  @Field(() => Boolean, { description: "True: each invoice is paid from the customer's credit, as far as it goes." })
  applyCredit!: boolean;
}
