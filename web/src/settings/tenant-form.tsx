import type { ResultOf } from 'gql.tada';
import type { ReactNode } from 'react';
import { graphql, type Named, OutcomeFields } from '../api/graphql';
import { AddressFields, AddressParts, addressValues, readAddress } from '../customers/address';
import { LanguageField, OtherIdFields, PARTY_TEXTS, VatIdField } from '../customers/party';
import { CurrencyField, LongTextField, SelectField, TextField } from '../forms/fields';
import { Form } from '../forms/form';
import { Fields, Submit } from '../forms/form-parts';
import type { FormReader } from '../forms/form-reader';
import { NumberField } from '../forms/number-field';
import { readTexts, textValues } from '../forms/text-values';
import { MailWarning } from '../invoices/mail-warning';
import { Section } from '../ui/page';
import { formatDay } from '../values/dates';
import { TIME_ZONES } from '../values/time-zones';
import { PERCENT, toTyped } from '../values/typed-number';
import { BankFields, bankValues, readBankDetails } from './bank-details';

export const TenantFields = graphql(
  `
    fragment Tenant on Tenant {
      name
      email
      contactName
      phone
      address
      postalAddress {
        ...AddressParts
      }
      vatId
      taxId
      registrationId
      electronicAddress
      language
      currency
      timeZone
      yearStartMonth
      defaultPaymentTermsDays
      defaultTaxPercent
      defaultFeePercent
      bankDetails {
        iban
        bic
        holder
      }
      paymentInstructions
      reminderDaysOverdue
      version
    }
  `,
  [AddressParts],
);

const UpdateTenant = graphql(
  `
    mutation UpdateTenant($key: String!, $input: UpdateTenantInput!) {
      updateTenant(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

const TEXTS = ['email', 'contactName', 'phone', 'paymentInstructions', ...PARTY_TEXTS] as const;

const MONTHS = Array.from({ length: 12 }, (_, index) => {
  const month = String(index + 1);
  return [month, formatDay(`2000-${month.padStart(2, '0')}-01`, { month: 'long' })] as const;
});

export function TenantForm({ tenant }: { tenant: ResultOf<typeof TenantFields> }): ReactNode {
  return (
    <Form
      id="update-tenant"
      mutation={UpdateTenant}
      title="Save the settings"
      success="Settings saved"
      isReusable
      isShared
      initial={{
        ...textValues(tenant, ['name', 'currency', 'timeZone', 'yearStartMonth', 'defaultPaymentTermsDays', ...TEXTS]),
        ...addressValues(tenant),
        ...bankValues(tenant.bankDetails),
        defaultTaxPercent: toTyped(tenant.defaultTaxPercent, PERCENT),
        defaultFeePercent: toTyped(tenant.defaultFeePercent, PERCENT),
        reminderDaysOverdue: tenant.reminderDaysOverdue?.join(', ') ?? '',
      }}
      toInput={(read) => ({ expectedVersion: tenant.version, ...read.onlyEdited(readSettings(read)) })}
    >
      <Section title="Your business" isCard>
        <Fields>
          <TextField name="name" label="Name" />
          <div className="side-by-side">
            <TextField name="email" label="Email" type="email" isOptional />
            <TextField name="contactName" label="Contact" isOptional />
            <TextField name="phone" label="Phone" isOptional />
          </div>
          <AddressFields />
          <VatIdField />
          <OtherIdFields />
          <Section title="New invoices">
            <div className="side-by-side">
              <CurrencyField hint="The default, and that of the books. Exchange rates fix it." />
              <LanguageField unset="Default (English)" />
              <SelectField name="timeZone" label="Time zone" hint="Decides what day it is." options={TIME_ZONES} />
            </div>
            <div className="side-by-side">
              <TextField name="defaultPaymentTermsDays" label="Days to pay" />
              <NumberField name="defaultTaxPercent" label="Tax rate" isPercent />
              <NumberField name="defaultFeePercent" label="Platform fee" isPercent />
            </div>
          </Section>
          <Section title="Financial year">
            <SelectField
              name="yearStartMonth"
              label="Year starts in"
              hint="The balance sheet counts this year’s earnings from the first of that month."
              options={MONTHS}
            />
          </Section>
          <Section title="Payment">
            <BankFields />
            <LongTextField name="paymentInstructions" label="How to pay" hint="Shown on invoices." isOptional />
          </Section>
          <Section title="Reminders by email">
            <TextField
              name="reminderDaysOverdue"
              label="Days after the due date"
              hint="Such as 1, 7, 21. Leave it empty to send none."
            />
            <MailWarning />
          </Section>
        </Fields>
        <Submit>Save settings</Submit>
      </Section>
    </Form>
  );
}

function readSettings(read: FormReader): Named<'UpdateTenantInput'> {
  return {
    name: read.text('name'),
    ...readTexts(read, TEXTS),
    ...readAddress(read),
    bankDetails: readBankDetails(read),
    currency: read.choice('currency'),
    timeZone: read.choice('timeZone'),
    yearStartMonth: read.count('yearStartMonth'),
    defaultPaymentTermsDays: read.count('defaultPaymentTermsDays'),
    defaultTaxPercent: read.number('defaultTaxPercent', PERCENT),
    defaultFeePercent: read.number('defaultFeePercent', PERCENT),
    reminderDaysOverdue: readDays(read, 'reminderDaysOverdue'),
  };
}

function readDays(read: FormReader, name: string): number[] {
  const text = read.optional(name) ?? '';
  if (/[^\d\s,;]|\d{4}/.test(text)) read.refuse(name, 'Enter whole numbers of days, such as 1, 7, 21.');
  return (text.match(/\d+/g) ?? []).map(Number);
}
