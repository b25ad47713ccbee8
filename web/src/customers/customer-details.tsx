import type { ResultOf } from 'gql.tada';
import type { ReactNode } from 'react';
import { graphql, type Named } from '../api/graphql';
import type { Values } from '../commands/command';
import { CURRENCY_OPTIONS, type Options, SelectField, TextField } from '../forms/fields';
import type { FormReader } from '../forms/form-reader';
import { MoreFields } from '../forms/more-fields';
import { readTexts, textValues } from '../forms/text-values';
import type { Fact } from '../ui/facts';
import { E_INVOICE_FORMATS, E_INVOICE_OPTIONS } from '../values/e-invoice-formats';
import { TAX_CATEGORY_LABELS, TAX_CATEGORY_OPTIONS } from '../values/tax-categories';
import { AddressFields, AddressParts, addressValues, formatAddress, readAddress } from './address';
import { readAddresses, SEVERAL_ADDRESSES } from './email-addresses';
import { LanguageField, OtherIdFields, PARTY_TEXTS, partyFacts, VatIdField } from './party';

export const CustomerDetailFields = graphql(
  `
    fragment CustomerDetails on Customer {
      name
      email
      additionalEmails
      address
      postalAddress {
        ...AddressParts
      }
      vatId
      taxId
      registrationId
      electronicAddress
      externalId
      language
      currency
      taxCategory
      paymentTermsDays
      buyerReference
      eInvoiceFormat
    }
  `,
  [AddressParts],
);

export type CustomerDetails = ResultOf<typeof CustomerDetailFields>;

const TEXTS = ['email', 'externalId', 'currency', 'buyerReference', ...PARTY_TEXTS] as const;
const DEFAULTS = ['language', 'currency', 'taxCategory', 'paymentTermsDays', 'buyerReference'] as const;
const OTHER_IDS = ['taxId', 'registrationId', 'electronicAddress', 'externalId'];

const AS_USUAL = 'As in the settings';
const CURRENCY_CHOICES: Options = [['', AS_USUAL], ...CURRENCY_OPTIONS];

export function detailValues(customer: CustomerDetails): Values {
  return {
    ...textValues(customer, ['name', 'eInvoiceFormat', ...TEXTS, ...DEFAULTS]),
    ...addressValues(customer),
    additionalEmails: customer.additionalEmails.join(', '),
  };
}

export function readDetails(read: FormReader): Named<'CreateCustomerInput'> {
  return {
    name: read.text('name'),
    ...readTexts(read, TEXTS),
    ...readAddress(read),
    additionalEmails: readAddresses(read, 'additionalEmails'),
    taxCategory: read.optional('taxCategory') as Named<'TaxCategory'> | null,
    eInvoiceFormat: read.optional('eInvoiceFormat') as Named<'EInvoiceFormat'> | null,
    paymentTermsDays: read.optionalCount('paymentTermsDays'),
  };
}

export function DetailFields(): ReactNode {
  return (
    <>
      <TextField name="name" label="Name" />
      <TextField name="email" label="Email" type="email" isOptional />
      <MoreFields label="Add more recipients" names={['additionalEmails']}>
        <TextField
          name="additionalEmails"
          label="Also send to"
          hint={`They get every invoice, reminder and credit note. ${SEVERAL_ADDRESSES}`}
          isOptional
        />
      </MoreFields>
      <AddressFields />
      <VatIdField />
      <MoreFields label="Set a language, currency, tax category or terms" names={DEFAULTS}>
        <div className="side-by-side">
          <LanguageField unset={AS_USUAL} />
          <SelectField name="currency" label="Currency" options={CURRENCY_CHOICES} />
        </div>
        <div className="side-by-side">
          <SelectField name="taxCategory" label="Tax category" options={[['', AS_USUAL], ...TAX_CATEGORY_OPTIONS]} />
          <TextField name="paymentTermsDays" label="Days to pay" isOptional />
        </div>
        <TextField name="buyerReference" label="Buyer reference" hint="Such as a Leitweg-ID." isOptional />
      </MoreFields>
      <MoreFields label="Send e-invoices" names={['eInvoiceFormat']}>
        <SelectField
          name="eInvoiceFormat"
          label="E-invoice"
          hint="It goes with each email. An invoice cannot be sent until it has what this format needs."
          options={[['', 'None'], ...E_INVOICE_OPTIONS]}
        />
      </MoreFields>
      <MoreFields label="Add other IDs" names={OTHER_IDS}>
        <OtherIdFields />
        <TextField name="externalId" label="External ID" isOptional />
      </MoreFields>
    </>
  );
}

export function detailFacts(customer: CustomerDetails): Fact[] {
  return [
    ['Also sent to', customer.additionalEmails.join('\n')],
    ['Address', formatAddress(customer)],
    ...partyFacts(customer),
    ['Currency', customer.currency],
    ['Tax category', customer.taxCategory && TAX_CATEGORY_LABELS[customer.taxCategory]],
    ['Days to pay', customer.paymentTermsDays?.toString()],
    ['Buyer reference', customer.buyerReference],
    ['E-invoice', customer.eInvoiceFormat && E_INVOICE_FORMATS[customer.eInvoiceFormat].label],
    ['External ID', customer.externalId],
  ];
}
