import type { ReactNode } from 'react';
import { graphql, OutcomeFields } from '../../api/graphql';
import { CheckboxField, DateField } from '../../forms/fields';
import { FormDialog } from '../../forms/form-dialog';
import { useSession } from '../../session/session';
import type { InvoiceProps } from '../invoice';

const SendInvoice = graphql(
  `
    mutation SendInvoice($key: String!, $input: SendInvoiceInput!) {
      sendInvoice(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

export function SendDialog({ invoice }: InvoiceProps): ReactNode {
  const { email } = invoice.customer;
  return (
    <FormDialog
      id={`send:${invoice.id}`}
      mutation={SendInvoice}
      title="Send invoice"
      description="It gets the next number and is posted to the ledger. After that it cannot be edited."
      submit="Send"
      success="Invoice sent"
      initial={{ issuedOn: useSession().today, isEmailed: 'on' }}
      toInput={(read) => ({
        invoiceId: invoice.id,
        issuedOn: read.text('issuedOn'),
        skipEmail: !read.isChecked('isEmailed'),
      })}
    >
      <DateField name="issuedOn" label="Invoice date" />
      {email && <CheckboxField name="isEmailed" label={`Email it to ${email}`} />}
    </FormDialog>
  );
}
