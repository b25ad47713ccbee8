import type { ReactNode } from 'react';
import { graphql, MoneyFields, OutcomeFields } from '../api/graphql';
import { useData } from '../api/use-data';
import { CustomerField } from '../customers/customer-field';
import { SelectField, TextField } from '../forms/fields';
import { FormDialog } from '../forms/form-dialog';
import { Picker, usePickerSearch } from '../forms/picker';
import { formatMoney } from '../values/money';

const InvoiceChoices = graphql(
  `
    query InvoiceChoices($search: String) {
      invoices(first: 8, filter: { search: $search, statuses: [SENT, OVERDUE] }) {
        nodes {
          id
          number
          customer {
            name
          }
          amountDue {
            ...Money
          }
        }
      }
    }
  `,
  [MoneyFields],
);

const ConfigureStripe = graphql(
  `
    mutation ConfigureStripe($key: String!, $input: ConfigureStripeInput!) {
      configureStripe(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

const AssignEvent = graphql(
  `
    mutation AssignEvent($key: String!, $input: AssignStripeEventInput!) {
      assignStripeEvent(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

const DismissEvent = graphql(
  `
    mutation DismissEvent($key: String!, $input: DismissStripeEventInput!) {
      dismissStripeEvent(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

export function ConnectDialog(): ReactNode {
  return (
    <FormDialog
      id="configure-stripe"
      mutation={ConfigureStripe}
      title="Connect Stripe"
      description="In Stripe, add a webhook endpoint with this page's URL, and paste its signing secret here."
      submit="Save"
      success="Stripe connected"
      toInput={(read) => ({ signingSecret: read.text('signingSecret'), livemode: read.choice('livemode') === 'live' })}
    >
      <TextField name="signingSecret" label="Signing secret" type="password" hint="It starts with whsec_." />
      <SelectField
        name="livemode"
        label="Mode"
        options={[
          ['test', 'Test mode'],
          ['live', 'Live mode'],
        ]}
      />
    </FormDialog>
  );
}

export function AssignDialog({ eventId }: { eventId: string }): ReactNode {
  return (
    <FormDialog
      id={`assign-stripe-event:${eventId}`}
      mutation={AssignEvent}
      title="Assign this payment"
      description="Choose the invoice that it pays, or else a customer, whose credit it becomes."
      submit="Book payment"
      success="Payment booked"
      toInput={(read) => ({
        eventId,
        invoiceId: read.optionalChoice('invoiceId'),
        customerId: read.optionalChoice('customerId'),
      })}
    >
      <OpenInvoiceField />
      <CustomerField />
    </FormDialog>
  );
}

function OpenInvoiceField(): ReactNode {
  const { data, error } = useData(InvoiceChoices, { search: usePickerSearch('invoiceId') || null });
  const choices = data?.invoices.nodes.map(({ id, number, customer, amountDue }) => ({
    id,
    label: number ?? id,
    detail: `${customer.name} · ${formatMoney(amountDue)}`,
  }));
  return (
    <Picker
      name="invoiceId"
      label="Invoice"
      placeholder="Find an open invoice"
      hint={error?.message}
      choices={choices}
    />
  );
}

export function DismissDialog({ eventId }: { eventId: string }): ReactNode {
  return (
    <FormDialog
      id={`dismiss-stripe-event:${eventId}`}
      mutation={DismissEvent}
      title="Dismiss this event"
      description="It is set aside, and its money stays out of the books."
      submit="Dismiss"
      success="Event dismissed"
      isDangerous
      toInput={(read) => ({ eventId, reason: read.optional('reason') })}
    >
      <TextField name="reason" label="Reason" isOptional />
    </FormDialog>
  );
}
