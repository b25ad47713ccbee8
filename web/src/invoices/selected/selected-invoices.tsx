import type { ResultOf } from 'gql.tada';
import type { ReactNode } from 'react';
import { graphql, MoneyFields } from '../../api/graphql';
import { useData } from '../../api/use-data';
import { useCloseDialog } from '../../ui/actions';
import { Dialog } from '../../ui/dialog';
import { useSelection } from '../../ui/selection';
import { Loaded } from '../../ui/states';
import { formatMoney } from '../../values/money';

const Selected = graphql(
  `
    query SelectedInvoices($ids: [ID!]!, $count: Int!) {
      invoices(filter: { ids: $ids }, orderBy: { key: CREATED_AT, direction: ASC }, first: $count) {
        nodes {
          id
          number
          status
          dueOn
          version
          sendsReminders
          amountWrittenOff {
            ...Money
          }
          total {
            ...Money
          }
          customer {
            name
            email
            additionalEmails
            archivedAt
          }
        }
      }
    }
  `,
  [MoneyFields],
);

export type SelectedInvoice = ResultOf<typeof Selected>['invoices']['nodes'][number];

export interface SelectedProps {
  /** Oldest first. */
  invoices: SelectedInvoice[];
}

/** Loads the selected invoices for a dialog, whichever pages they are on. */
export function WithSelected({ dialog: Content }: { dialog: (props: SelectedProps) => ReactNode }): ReactNode {
  const { ids } = useSelection();
  const query = useData(Selected, { ids: [...ids], count: ids.length });
  const close = useCloseDialog();
  if (query.data) return <Content invoices={query.data.invoices.nodes} />;
  return (
    query.error && (
      <Dialog title="Selected invoices" description="Nothing was done to them." onClose={close}>
        <Loaded query={query}>{() => null}</Loaded>
      </Dialog>
    )
  );
}

/** What to call an invoice among others. A draft has no number. */
export function identify({ id, number, customer, total }: SelectedInvoice): { id: string; label: string } {
  return { id, label: `${number ?? `Draft for ${formatMoney(total)}`} to ${customer.name}` };
}
