import type { ReactNode } from 'react';
import { graphql, type Named, OutcomeFields } from '../../api/graphql';
import { useData } from '../../api/use-data';
import { addressesOf } from '../../customers/email-addresses';
import { OnceRestored } from '../../customers/once-restored';
import { CheckboxField, DateField } from '../../forms/fields';
import { FormDialog } from '../../forms/form-dialog';
import type { FormReader } from '../../forms/form-reader';
import { useSession } from '../../session/session';
import { formatMoney } from '../../values/money';
import { OnceNamed } from '../firm-name';
import type { InvoiceProps } from '../invoice';
import { MailWarning } from '../mail-warning';
import { UnprintableWarning } from '../unprintable-warning';

export const SendInvoice = graphql(
  `
    mutation SendInvoice($key: String!, $input: SendInvoiceInput!) {
      sendInvoice(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

const UnprintableQuery = graphql(`
  query Unprintable($id: ID!) {
    invoice(id: $id) {
      unprintableCharacters
    }
  }
`);

export function SendDialog({ invoice }: InvoiceProps): ReactNode {
  return (
    <OnceRestored customer={invoice.customer}>
      <OnceNamed>
        <SendForm invoice={invoice} />
      </OnceNamed>
    </OnceRestored>
  );
}

function SendForm({ invoice }: InvoiceProps): ReactNode {
  const email = addressesOf(invoice.customer);
  const { data } = useData(UnprintableQuery, { id: invoice.id });
  return (
    <FormDialog
      id={`send:${invoice.id}`}
      mutation={SendInvoice}
      title="Send invoice"
      description={`This invoice for ${formatMoney(invoice.total)} to ${invoice.customer.name} gets the next number and is posted to the ledger. After that it cannot be edited.`}
      submit="Send"
      success="Invoice sent"
      initial={{ issuedOn: useSession().today, isEmailed: 'on' }}
      toInput={(read) => readSending(read, invoice)}
    >
      <UnprintableWarning characters={data?.invoice?.unprintableCharacters}>
        Check the draft, the customer’s details and your settings before you send it.
      </UnprintableWarning>
      <DateField name="issuedOn" label="Invoice date" />
      {email && <CheckboxField name="isEmailed" label={`Email it to ${email}`} />}
      {email && <MailWarning />}
    </FormDialog>
  );
}

export function readSending(
  read: FormReader,
  draft: { id: string; version: string | null },
): Named<'SendInvoiceInput'> {
  return {
    invoiceId: draft.id,
    expectedVersion: draft.version,
    issuedOn: read.text('issuedOn'),
    skipEmail: !read.isChecked('isEmailed'),
  };
}
