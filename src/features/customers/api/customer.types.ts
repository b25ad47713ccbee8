import { Field, ID, InputType, Int, ObjectType } from 'type-graphql';
import { connectionOf } from '../../../platform/graphql/connection';
import { ExpectedVersion } from '../../../platform/graphql/expected-version';
import {
  IsEmailAddress,
  IsEmailAddresses,
  IsMetadata,
  IsName,
  IsText,
  MAX_RECIPIENTS,
} from '../../../platform/graphql/rules';
import { CurrencyScalar, DateTimeScalar, JsonScalar } from '../../../platform/graphql/scalars';
import { enumOf, NodeType, NullableField, PayloadType } from '../../../platform/graphql/types';
import { Clearable, ClearableField } from '../../../platform/graphql/validation';
import type { Currency } from '../../../platform/values/currency';
import type { JsonObject } from '../../../platform/values/json';
import type { TaxCategory } from '../../../platform/values/tax-category';
import { BILLING_DETAILS, Customer } from '../customer.entity';
import { E_INVOICE_FORMATS, type EInvoiceFormat } from '../e-invoice-format';
import { IsTermsDays, PartyDetailsType, TaxCategoryEnum } from './party.types';

const MAX_ADDITIONAL_EMAILS = MAX_RECIPIENTS - 1;
const ADDITIONAL_EMAILS = `Who else gets every invoice, reminder and credit note: up to ${MAX_ADDITIONAL_EMAILS} addresses.`;

export const EInvoiceFormatEnum = enumOf('EInvoiceFormat', 'A kind of file that follows EN 16931.', E_INVOICE_FORMATS);

@ObjectType()
@InputType('BillingDetailsInput')
abstract class BillingDetails extends PartyDetailsType {
  @NullableField(() => CurrencyScalar, "The currency of new invoices, in place of the tenant's.")
  currency?: Currency | null;

  @NullableField(() => TaxCategoryEnum, 'The category of new lines that name none.')
  taxCategory?: TaxCategory | null;

  @NullableField(() => Int, "The days to pay new invoices in, in place of the tenant's.")
  @IsTermsDays()
  paymentTermsDays?: number | null;

  @NullableField(() => String, 'What the customer wants quoted on every invoice, such as a Leitweg-ID.')
  @IsName()
  buyerReference?: string | null;

  @NullableField(
    () => EInvoiceFormatEnum,
    'The e-invoice that goes with each email. An invoice with `problems` in this format cannot be sent.',
  )
  eInvoiceFormat?: EInvoiceFormat | null;
}

@NodeType(Customer, 'Someone whom the tenant bills.')
export class CustomerType extends BillingDetails {
  @Field(() => String, { description: 'The buyer on invoices.' })
  name!: string;

  @NullableField(() => String, 'Where invoices are emailed.')
  email?: string;

  @Field(() => [String], { description: ADDITIONAL_EMAILS })
  additionalEmails!: string[];

  @NullableField(() => String, 'The postal address on invoices.')
  address?: string;

  @NullableField(() => String, 'The VAT or other tax number on invoices.')
  taxId?: string;

  @NullableField(() => String, "The caller's own id for this customer; unique in the tenant.")
  externalId?: string;

  @NullableField(() => JsonScalar, 'Your own data. Staff only.')
  metadata?: JsonObject;

  @Field(() => DateTimeScalar, { description: 'When the customer was created.' })
  createdAt!: Date;

  @NullableField(() => DateTimeScalar, 'Set while the customer is archived, and takes no new invoices.')
  archivedAt?: Date;

  @NullableField(() => DateTimeScalar, 'Set once the customer has been erased. Staff only.')
  erasedAt?: Date;
}

export const { Connection: CustomerConnection } = connectionOf('Customer', () => CustomerType);

@InputType({ description: 'A new customer.' })
export class CreateCustomerInput extends BillingDetails {
  @Field(() => String, { description: 'The buyer on invoices.' })
  @IsName()
  name!: string;

  @NullableField(() => String, 'Where invoices are emailed.')
  @IsEmailAddress()
  email?: string;

  @NullableField(() => [String], ADDITIONAL_EMAILS)
  @IsEmailAddresses(0, MAX_ADDITIONAL_EMAILS)
  additionalEmails?: string[];

  @NullableField(() => String, 'The postal address, on several lines.')
  @IsText()
  address?: string;

  @NullableField(() => String, 'The VAT or other tax number.')
  @IsName()
  taxId?: string;

  @NullableField(() => String, 'Your own id for this customer; unique in the tenant.')
  @IsName()
  externalId?: string;

  @NullableField(() => JsonScalar, 'Your own data, as a JSON object.')
  @IsMetadata()
  metadata?: JsonObject;
}

@InputType({ description: 'Changes to a customer. What is left out stays as it is, and null clears all but the name.' })
@Clearable(BILLING_DETAILS)
export class UpdateCustomerInput extends BillingDetails {
  @Field(() => ID, { description: 'The customer to change.' })
  customerId!: string;

  @NullableField(() => String, 'The buyer on future invoices.')
  @IsName()
  name?: string;

  @ClearableField(() => String, 'Where invoices are emailed.')
  @IsEmailAddress()
  email?: string | null;

  @ClearableField(() => [String], ADDITIONAL_EMAILS)
  @IsEmailAddresses(0, MAX_ADDITIONAL_EMAILS)
  additionalEmails?: string[] | null;

  @ClearableField(() => String, 'The postal address.')
  @IsText()
  address?: string | null;

  @ClearableField(() => String, 'The VAT or other tax number.')
  @IsName()
  taxId?: string | null;

  @ClearableField(() => String, 'Your own id for this customer.')
  @IsName()
  externalId?: string | null;

  @ClearableField(() => JsonScalar, 'Replaces all metadata.')
  @IsMetadata()
  metadata?: JsonObject | null;

  @ExpectedVersion()
  expectedVersion?: string;
}

@InputType({ description: 'The customer to archive or restore.' })
export class CustomerIdInput {
  @Field(() => ID, { description: 'The customer.' })
  customerId!: string;
}

@PayloadType('The outcome of a change to a customer.')
export class CustomerPayload {
  @NullableField(() => CustomerType, 'Null on a refusal.')
  customer?: Customer;
}
