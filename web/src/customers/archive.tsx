import type { ReactNode } from 'react';
import { graphql, OutcomeFields } from '../api/graphql';
import { FormDialog } from '../forms/form-dialog';
import type { Action } from '../ui/actions';
import { formatMoney } from '../values/money';
import type { CustomerProps } from './customer-page';

const Archive = graphql(
  `
    mutation ArchiveCustomer($key: String!, $input: CustomerIdInput!) {
      archiveCustomer(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

const Restore = graphql(
  `
    mutation RestoreCustomer($key: String!, $input: CustomerIdInput!) {
      restoreCustomer(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

export function archiveActions({ customer }: CustomerProps): Action[] {
  const isArchived = customer.archivedAt !== null;
  return [
    { name: 'archive', label: 'Archive', isOffered: !isArchived, dialog: <ArchiveDialog customer={customer} /> },
    {
      name: 'restore',
      label: 'Restore',
      button: 'plain',
      isOffered: isArchived && !customer.erasedAt,
      dialog: <RestoreDialog customer={customer} />,
    },
  ];
}

function ArchiveDialog({ customer: { id, name, amountsDue } }: CustomerProps): ReactNode {
  const owed = amountsDue.map((amount) => formatMoney(amount)).join(' and ');
  return (
    <FormDialog
      id={`archive-customer:${id}`}
      mutation={Archive}
      title="Archive customer"
      description={`${name} leaves the list of customers and gets no new invoices, so any recurring ones are paused. Their history stays${owed && `, and ${owed} remains due`}. You can restore them at any time.`}
      submit="Archive"
      success="Customer archived"
      toInput={() => ({ customerId: id })}
    />
  );
}

function RestoreDialog({ customer: { id, name } }: CustomerProps): ReactNode {
  return (
    <FormDialog
      id={`restore-customer:${id}`}
      mutation={Restore}
      title="Restore customer"
      description={`${name} returns to the list of customers, and can be invoiced again. Any recurring invoices stay paused until you resume them.`}
      submit="Restore"
      success="Customer restored"
      toInput={() => ({ customerId: id })}
    />
  );
}
