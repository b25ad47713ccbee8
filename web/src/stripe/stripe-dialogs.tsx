import type { ReactNode } from 'react';
import { graphql, MoneyFields, OutcomeFields } from '../api/graphql';
import { useData } from '../api/use-data';
import { CustomerField } from '../customers/customer-field';
import { TextField } from '../forms/fields';
import { FormDialog } from '../forms/form-dialog';
import { Picker, usePickerSearch } from '../forms/picker';
import { formatMoney } from '../values/money';

const InvoiceChoices = graphql(
  `
    query InvoiceChoices($search: String) {
      invoices(first: 8, filter: { search: $search, statuses: [SENT, OVERDUE, WRITTEN_OFF] }) {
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

const RestoreEvent = graphql(
  `
    mutation RestoreEvent($key: String!, $input: RestoreStripeEventInput!) {
      restoreStripeEvent(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

const ResolveDuplicate = graphql(
  `
    mutation ResolveDuplicate($key: String!, $input: ResolveStripeDuplicateInput!) {
      resolveStripeDuplicate(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

interface EventProps {
  eventId: string;
  /** Which money it is, as the start of a sentence. */
  subject: string;
}

export function AssignDialog({ eventId, subject }: EventProps): ReactNode {
  return (
    <FormDialog
      id={`assign-stripe-event:${eventId}`}
      mutation={AssignEvent}
      title="Assign this payment"
      description={`${subject} pays the invoice that you choose, or else becomes a customer's credit.`}
      submit="Book payment"
      success="Payment assigned"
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

export function DismissDialog({ eventId, subject }: EventProps): ReactNode {
  return (
    <FormDialog
      id={`dismiss-stripe-event:${eventId}`}
      mutation={DismissEvent}
      title="Dismiss this event"
      description={`${subject} stays out of the books. You can bring it back from the Dismissed view.`}
      submit="Dismiss"
      success="Event dismissed"
      isDangerous
      toInput={(read) => ({ eventId, reason: read.optional('reason') })}
    >
      <TextField name="reason" label="Reason" isOptional />
    </FormDialog>
  );
}

export function RestoreDialog({ eventId, subject }: EventProps): ReactNode {
  return (
    <FormDialog
      id={`restore-stripe-event:${eventId}`}
      mutation={RestoreEvent}
      title="Bring this event back"
      description={`${subject} is booked at once if it can be, and otherwise waits again.`}
      submit="Bring back"
      success="Event brought back"
      toInput={() => ({ eventId })}
    />
  );
}

export function DuplicateDialog({ eventId, subject, isSameMoney }: EventProps & { isSameMoney: boolean }): ReactNode {
  const wording = isSameMoney
    ? {
        title: 'Link it to your record',
        description: `${subject} is the one that you recorded, so it is not booked again. What Stripe later reports about it goes to your record.`,
        submit: 'Link',
        success: 'Linked to your record',
      }
    : {
        title: 'Book it as well',
        description: `${subject} is not the one that you recorded, so the books will hold both.`,
        submit: 'Book',
        success: 'Kept apart from your record',
      };
  return (
    <FormDialog
      {...wording}
      id={`resolve-stripe-duplicate:${eventId}:${wording.submit}`}
      mutation={ResolveDuplicate}
      toInput={() => ({ eventId, isSameMoney })}
    />
  );
}
