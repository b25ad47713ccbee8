import type { VariablesOf } from 'gql.tada';
import type { ReactNode } from 'react';
import { graphql, MoneyFields, type Named, PageFields } from '../api/graphql';
import { useData } from '../api/use-data';
import { ImportLink } from '../files/import-link';
import { useSession } from '../session/session';
import { Actions } from '../ui/actions';
import { amountsOrDash } from '../ui/amount';
import { choiceFilter, dayFilter, searchFilter } from '../ui/filter-kinds';
import { type List, type ListDefinition, useList } from '../ui/list';
import { ExportButton, Filtered, NoRows } from '../ui/list-controls';
import { Page } from '../ui/page';
import { PagedTable } from '../ui/paged-table';
import { usePage } from '../ui/pager';
import { Badge, Loaded } from '../ui/states';
import { NewCustomerDialog } from './customer-dialogs';

const Customers = graphql(
  `
    query Customers(
      $search: String
      $archived: Boolean
      $createdFrom: Date
      $createdThrough: Date
      $orderBy: CustomerOrder
      $first: Int
      $after: String
      $last: Int
      $before: String
    ) {
      customers(
        search: $search
        archived: $archived
        createdFrom: $createdFrom
        createdThrough: $createdThrough
        orderBy: $orderBy
        first: $first
        after: $after
        last: $last
        before: $before
      ) {
        nodes {
          id
          name
          email
          createdAt
          archivedAt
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

type Filters = VariablesOf<typeof Customers>;

const LISTING: ListDefinition<Filters, Named<'CustomerSortKey'>> = {
  filters: {
    archived: choiceFilter('Status', [
      ['', 'Active', false],
      ['ARCHIVED', 'Archived', true],
      ['ALL', 'All'],
    ]),
    search: searchFilter('Search by name, email or tax ID'),
    createdFrom: dayFilter('Added from'),
    createdThrough: dayFilter('Added through'),
  },
  sortings: { CREATED_AT: ['Added', 'past'], NAME: ['Name', 'text'] },
  usualOrder: { key: 'CREATED_AT', direction: 'DESC' },
};

export function CustomerList(): ReactNode {
  const list = useList(LISTING);
  const actions = (
    <>
      <ImportLink of="customers" />
      <ExportButton name="customers" list={list} label={list.isFiltered ? undefined : 'Export active'} />
      <Actions actions={[{ name: 'new', label: 'New customer', button: 'primary', dialog: <NewCustomerDialog /> }]} />
    </>
  );
  return (
    <Page title="Customers" actions={actions}>
      <Filtered list={list}>
        <CustomerTable list={list} />
      </Filtered>
    </Page>
  );
}

function CustomerTable({ list }: { list: List<Filters, Named<'CustomerSortKey'>> }): ReactNode {
  const variables = { ...list.settled, orderBy: list.order.current, ...usePage() };
  const { timeZone } = useSession().tenant;
  return (
    <Loaded query={useData(Customers, variables, { keepPrevious: true })}>
      {({ customers }) => (
        <PagedTable
          label="Customers"
          noun="customer"
          page={{ ...customers, request: [Customers, variables] }}
          order={list.order}
          linkTo={({ id }) => `/customers/${id}`}
          empty={<NoRows list={list} plural="customers" />}
          columns={[
            {
              header: 'Name',
              sortKey: 'NAME',
              kind: 'text',
              cell: ({ name, archivedAt }) => (
                <>
                  {name} {archivedAt && <Badge>Archived</Badge>}
                </>
              ),
            },
            { header: 'Email', kind: 'text', isMinor: true, cell: ({ email }) => email },
            {
              header: 'Added',
              sortKey: 'CREATED_AT',
              isMinor: true,
              cell: ({ createdAt }) =>
                new Date(createdAt).toLocaleDateString(undefined, { dateStyle: 'medium', timeZone }),
            },
            { header: 'Credit', kind: 'number', isMinor: true, cell: ({ credits }) => amountsOrDash(credits) },
            { header: 'Amount due', kind: 'number', cell: ({ amountsDue }) => amountsOrDash(amountsDue) },
          ]}
        />
      )}
    </Loaded>
  );
}
