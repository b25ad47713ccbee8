import type { VariablesOf } from 'gql.tada';
import type { ReactNode } from 'react';
import { graphql, MoneyFields, PageFields } from '../api/graphql';
import { useData } from '../api/use-data';
import { amountOrDash } from '../ui/amount';
import { PagedTable } from '../ui/paged-table';
import { usePage } from '../ui/pager';
import { Loaded } from '../ui/states';
import { formatDay } from '../values/dates';
import { formatMoney } from '../values/money';
import { StatusBadge } from './status-badge';

const Invoices = graphql(
  `
    query Invoices($filter: InvoiceFilter!, $first: Int!, $after: String) {
      invoices(filter: $filter, first: $first, after: $after) {
        nodes {
          id
          number
          status
          dueOn
          customer {
            name
          }
          total {
            ...Money
          }
          amountDue {
            ...Money
          }
        }
        pageInfo {
          ...Page
        }
      }
    }
  `,
  [MoneyFields, PageFields],
);

interface InvoiceTableProps {
  filter: VariablesOf<typeof Invoices>['filter'];
  empty: ReactNode;
}

export function InvoiceTable({ filter, empty }: InvoiceTableProps): ReactNode {
  return (
    <Loaded query={useData(Invoices, { filter, ...usePage() }, { keepPrevious: true })}>
      {({ invoices }) => (
        <PagedTable
          label="Invoices"
          page={invoices}
          linkTo={({ id }) => `/invoices/${id}`}
          empty={empty}
          columns={[
            { header: 'Invoice', cell: ({ number }) => number ?? 'Draft' },
            {
              header: 'Customer',
              kind: 'text',
              isHidden: Boolean(filter.customerId),
              cell: ({ customer }) => customer.name,
            },
            { header: 'Status', cell: ({ status }) => <StatusBadge status={status} /> },
            { header: 'Due', isMinor: true, cell: ({ dueOn }) => formatDay(dueOn) },
            { header: 'Amount due', kind: 'number', isMinor: true, cell: ({ amountDue }) => amountOrDash(amountDue) },
            { header: 'Total', kind: 'number', cell: ({ total }) => formatMoney(total) },
          ]}
        />
      )}
    </Loaded>
  );
}
