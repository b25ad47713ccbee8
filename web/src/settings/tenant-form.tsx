import type { ResultOf } from 'gql.tada';
import type { ReactNode } from 'react';
import { graphql, OutcomeFields } from '../api/graphql';
import { CurrencyField, LongTextField, type Options, SelectField, TextField } from '../forms/fields';
import { Form } from '../forms/form';
import { Fields, Submit } from '../forms/form-parts';
import { NumberField } from '../forms/number-field';
import { Section } from '../ui/page';
import { PERCENT, toTyped } from '../values/typed-number';

export const TenantFields = graphql(`
  fragment Tenant on Tenant {
    name
    email
    address
    taxId
    currency
    timeZone
    invoicePrefix
    defaultTaxPercent
    defaultFeePercent
    paymentInstructions
  }
`);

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

const TIME_ZONES: Options = [...new Set(['UTC', ...Intl.supportedValuesOf('timeZone')])].map((zone) => [zone, zone]);

export function TenantForm({ tenant }: { tenant: ResultOf<typeof TenantFields> }): ReactNode {
  return (
    <Form
      id="update-tenant"
      mutation={UpdateTenant}
      title="Save the settings"
      success="Settings saved"
      isReusable
      initial={{
        name: tenant.name,
        email: tenant.email ?? '',
        address: tenant.address ?? '',
        taxId: tenant.taxId ?? '',
        currency: tenant.currency,
        timeZone: tenant.timeZone,
        invoicePrefix: tenant.invoicePrefix,
        defaultTaxPercent: toTyped(tenant.defaultTaxPercent, PERCENT),
        defaultFeePercent: toTyped(tenant.defaultFeePercent, PERCENT),
        paymentInstructions: tenant.paymentInstructions ?? '',
      }}
      toInput={(read) => ({
        name: read.text('name'),
        email: read.optional('email'),
        address: read.optional('address'),
        taxId: read.optional('taxId'),
        currency: read.choice('currency'),
        timeZone: read.choice('timeZone'),
        invoicePrefix: read.optional('invoicePrefix') ?? '',
        defaultTaxPercent: read.number('defaultTaxPercent', PERCENT),
        defaultFeePercent: read.number('defaultFeePercent', PERCENT),
        paymentInstructions: read.optional('paymentInstructions'),
      })}
    >
      <Section title="Your business and its invoices" isCard>
        <Fields>
          <TextField name="name" label="Name" />
          <div className="side-by-side">
            <TextField name="email" label="Email" type="email" isOptional />
            <TextField name="taxId" label="Tax ID" isOptional />
          </div>
          <LongTextField name="address" label="Address" isOptional />
          <div className="side-by-side">
            <CurrencyField hint="The default. Nothing is converted." />
            <SelectField name="timeZone" label="Time zone" hint="Decides what day it is." options={TIME_ZONES} />
          </div>
          <div className="side-by-side">
            <TextField name="invoicePrefix" label="Invoice prefix" />
            <NumberField name="defaultTaxPercent" label="Tax rate" isPercent />
            <NumberField name="defaultFeePercent" label="Platform fee" isPercent />
          </div>
          <LongTextField name="paymentInstructions" label="How to pay" hint="Shown on invoices." isOptional />
        </Fields>
        <Submit>Save settings</Submit>
      </Section>
    </Form>
  );
}
