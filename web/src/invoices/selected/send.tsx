import type { ReactNode } from 'react';
import { graphql } from '../../api/graphql';
import { useData } from '../../api/use-data';
import { addressesOf } from '../../customers/email-addresses';
import { BulkDialog } from '../../forms/bulk-dialog';
import { CheckboxField, DateField } from '../../forms/fields';
import { useSession } from '../../session/session';
import { Callout } from '../../ui/states';
import { counted } from '../../values/words';
import { readSending, SendInvoice } from '../dialogs/send';
import { MailWarning } from '../mail-warning';
import { UnprintableWarning } from '../unprintable-warning';
import { identify, type SelectedInvoice, type SelectedProps } from './selected-invoices';

const UnprintableQuery = graphql(`
  query UnprintableInDrafts($ids: [ID!]!, $count: Int!) {
    invoices(filter: { ids: $ids, statuses: [DRAFT] }, first: $count) {
      nodes {
        unprintableCharacters
      }
    }
  }
`);

export function SendSelected({ invoices }: SelectedProps): ReactNode {
  const drafts = invoices.filter((invoice) => !reasonToSkip(invoice));
  const withoutAddress = new Set(drafts.flatMap(({ customer }) => (addressesOf(customer) ? [] : customer.name)));
  const { data } = useData(UnprintableQuery, { ids: invoices.map(({ id }) => id), count: invoices.length });
  const unprintable = new Set(data?.invoices.nodes.flatMap(({ unprintableCharacters }) => unprintableCharacters));
  return (
    <BulkDialog
      id="send-selected"
      mutation={SendInvoice}
      title="Send invoices"
      description="Each draft gets the next number, oldest first, and is posted to the ledger. After that it cannot be edited."
      submit={(count) => `Send ${counted(count, 'invoice')}`}
      done="sent"
      initial={{ issuedOn: useSession().today, isEmailed: 'on' }}
      parts={invoices.map((invoice) => {
        const reason = reasonToSkip(invoice);
        return {
          ...identify(invoice),
          ...(reason ? { reasonToSkip: reason } : { input: (read) => readSending(read, invoice) }),
        };
      })}
    >
      <UnprintableWarning characters={[...unprintable]}>A draft’s own page says whether it has any.</UnprintableWarning>
      <DateField name="issuedOn" label="Invoice date" />
      <CheckboxField name="isEmailed" label="Email each to its customer" />
      <MailWarning />
      {withoutAddress.size > 0 && (
        <Callout tone="info">
          These have no email address, so you will have to deliver theirs: {[...withoutAddress].join(', ')}.
        </Callout>
      )}
    </BulkDialog>
  );
}

function reasonToSkip({ status, customer }: SelectedInvoice): string | undefined {
  if (status !== 'DRAFT') return status === 'CANCELLED' ? 'It is cancelled.' : 'It was sent already.';
  return customer.archivedAt ? 'The customer is archived. Restore them first.' : undefined;
}
