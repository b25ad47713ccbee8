import type { VariablesOf } from 'gql.tada';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { graphql, MoneyFields, type Named, PageFields } from '../api/graphql';
import { useData } from '../api/use-data';
import { useSession } from '../session/session';
import { amountsOrDash } from '../ui/amount';
import { CURRENCY_FILTER, dayFilter, exactFilter, METADATA_FILTER } from '../ui/filter-kinds';
import { type List, type ListDefinition, useList } from '../ui/list';
import { ExportButton, Filtered, NoRows } from '../ui/list-controls';
import { PagedTable } from '../ui/paged-table';
import { usePage } from '../ui/pager';
import { Loaded } from '../ui/states';
import { formatDay } from '../values/dates';
import { debitsByCurrency } from './entries';
import { LedgerPage } from './ledger-page';
import { ReversalFields, ReversedMark } from './reversed-mark';

const Transactions = graphql(
  `
    query Transactions(
      $effectiveFrom: Date
      $effectiveThrough: Date
      $currency: CurrencyCode
      $externalId: String
      $accountCode: String
      $metadata: JSON
      $orderBy: LedgerTransactionOrder
      $first: Int
      $after: String
      $last: Int
      $before: String
    ) {
      transactions(
        effectiveFrom: $effectiveFrom
        effectiveThrough: $effectiveThrough
        currency: $currency
        filter: { externalId: $externalId, accountCode: $accountCode, metadata: $metadata }
        orderBy: $orderBy
        first: $first
        after: $after
        last: $last
        before: $before
      ) {
        nodes {
          ...Reversal
          id
          sequence
          description
          externalId
          effectiveOn
          entries {
            direction
            amount {
              ...Money
            }
          }
        }
        pageInfo {
          ...Page
        }
      }
    }
  `,
  [MoneyFields, PageFields, ReversalFields],
);

type Filters = VariablesOf<typeof Transactions>;

const LISTING: ListDefinition<Filters, Named<'LedgerTransactionSortKey'>> = {
  filters: {
    effectiveFrom: dayFilter('Dated from', 'from'),
    effectiveThrough: dayFilter('Dated through', 'through'),
    accountCode: exactFilter('Account code', 'account'),
    externalId: exactFilter('External ID'),
    metadata: METADATA_FILTER,
    currency: CURRENCY_FILTER,
  },
  sortings: { SEQUENCE: ['Posted', 'past'], EFFECTIVE_ON: ['Date', 'past'] },
  usualOrder: { key: 'SEQUENCE', direction: 'DESC' },
};

export function Journal(): ReactNode {
  const list = useList(LISTING);
  const { effectiveFrom: from, effectiveThrough: through, currency, ...others } = list.wanted;
  const actions = (
    <>
      {/* The file cannot be narrowed by the other filters. */}
      {Object.keys(others).length === 0 && (
        <ExportButton name="journal" list={list} parameters={{ from, through, currency }} />
      )}
      {useSession().can('WRITER') && (
        <Link className="button primary" to="new">
          New journal entry
        </Link>
      )}
    </>
  );
  return (
    <LedgerPage actions={actions}>
      <Filtered list={list}>
        <JournalTable list={list} />
      </Filtered>
    </LedgerPage>
  );
}

function JournalTable({ list }: { list: List<Filters, Named<'LedgerTransactionSortKey'>> }): ReactNode {
  const variables = { ...list.settled, orderBy: list.order.current, ...usePage() };
  return (
    <Loaded query={useData(Transactions, variables, { keepPrevious: true })}>
      {({ transactions }) => (
        <PagedTable
          label="Journal"
          noun="transaction"
          page={{ ...transactions, request: [Transactions, variables] }}
          order={list.order}
          linkTo={({ id }) => `/ledger/journal/${id}`}
          empty={
            <NoRows list={list} plural="transactions">
              Sent invoices and payments are posted here.
            </NoRows>
          }
          columns={[
            { header: 'Date', sortKey: 'EFFECTIVE_ON', cell: ({ effectiveOn }) => formatDay(effectiveOn) },
            {
              header: 'Description',
              kind: 'text',
              cell: (transaction) => (
                <>
                  {transaction.description} <ReversedMark transaction={transaction} />
                  {transaction.externalId && <div className="muted">{transaction.externalId}</div>}
                </>
              ),
            },
            { header: 'Number', sortKey: 'SEQUENCE', kind: 'number', isMinor: true, cell: ({ sequence }) => sequence },
            { header: 'Amount', kind: 'number', cell: ({ entries }) => amountsOrDash(debitsByCurrency(entries)) },
          ]}
        />
      )}
    </Loaded>
  );
}
