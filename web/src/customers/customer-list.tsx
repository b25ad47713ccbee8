import type { ReactNode } from 'react';
import { graphql, MoneyFields, PageFields } from '../api/graphql';
import { useData } from '../api/use-data';
import { Actions } from '../ui/actions';
import { amountsOrDash } from '../ui/amount';
import { SearchFilter, useSearch } from '../ui/filters';
import { Page } from '../ui/page';
import { PagedTable } from '../ui/paged-table';
import { usePage } from '../ui/pager';
import { Empty, Loaded } from '../ui/states';
import { NewCustomerDialog } from './customer-dialogs';

const Customers = graphql(
  `
    query Customers($search: String, $first: Int!, $after: String) {
      customers(search: $search, first: $first, after: $after) {
        nodes {
          id
          name
          email
          amountsDue {
            ...Money
          }
          credits {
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

export function CustomerList(): ReactNode {
  const search = useSearch();
  const query = useData(Customers, { search, ...usePage() }, { keepPrevious: true });
  return (
    <Page
      title="Customers"
      actions={
        <Actions actions={[{ name: 'new', label: 'New customer', button: 'primary', dialog: <NewCustomerDialog /> }]} />
      }
    >
      <div className="filters">
        <SearchFilter label="Search by name or email" />
      </div>
      <Loaded query={query}>
        {({ customers }) => (
          <PagedTable
            label="Customers"
            page={customers}
            linkTo={({ id }) => `/customers/${id}`}
            empty={<Empty title={search ? 'No customers match' : 'No customers yet'} />}
            columns={[
              { header: 'Name', kind: 'text', cell: ({ name }) => name },
              { header: 'Email', kind: 'text', isMinor: true, cell: ({ email }) => email },
              { header: 'Credit', kind: 'number', isMinor: true, cell: ({ credits }) => amountsOrDash(credits) },
              { header: 'Amount due', kind: 'number', cell: ({ amountsDue }) => amountsOrDash(amountsDue) },
            ]}
          />
        )}
      </Loaded>
    </Page>
  );
}
