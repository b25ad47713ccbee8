import { Field, ObjectType } from 'type-graphql';
import { MoneyType } from '../../../platform/graphql/money';
import { DecimalScalar } from '../../../platform/graphql/scalars';
import type { Decimal } from '../../../platform/values/decimal';
import type { Money } from '../../../platform/values/money';
import { convertedAmount, type ConvertedTax } from '../converted-tax';
import { InvoiceTaxType, taxesOf } from './invoice.types';

@ObjectType('ConvertedTax', {
  description: "A document's tax as it is owed, in the tenant's currency. It never changes.",
})
export class ConvertedTaxType {
  @Field(() => DecimalScalar, {
    description: "How much of the document's currency one unit of the tenant's bought on the invoice's day.",
  })
  rate!: Decimal;

  @Field(() => MoneyType, { description: 'What was posted to `tax-payable`.' })
  amount!: Money;

  @Field(() => [InvoiceTaxType], { description: 'The same by category and rate, with the bases.' })
  taxes!: object[];
}

export function convertedTaxOf(converted: ConvertedTax | null): Readonly<ConvertedTaxType> | null {
  return converted && { rate: converted.rate, amount: convertedAmount(converted), taxes: taxesOf(converted) };
}
