import type { ReactNode } from 'react';
import { graphql, OutcomeFields } from '../../api/graphql';
import { TextField } from '../../forms/fields';
import { FormDialog } from '../../forms/form-dialog';
import type { InvoiceProps } from '../invoice';

const CancelInvoice = graphql(
  `
    mutation CancelInvoice($key: String!, $input: CancelInvoiceInput!) {
      cancelInvoice(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

export function CancelDialog({ invoice }: InvoiceProps): ReactNode {
  return (
    <FormDialog
      id={`cancel:${invoice.id}`}
      mutation={CancelInvoice}
      title={`Cancel ${invoice.number ?? 'this draft'}`}
      description={invoice.number ? 'Its posting is reversed today. This cannot be undone.' : 'This cannot be undone.'}
      submit="Cancel invoice"
      success="Invoice cancelled"
      isDangerous
      toInput={(read) => ({ invoiceId: invoice.id, reason: read.optional('reason') })}
    >
      <TextField name="reason" label="Reason" isOptional />
    </FormDialog>
  );
}
