import type { VariablesOf } from 'gql.tada';
import type { ReactNode } from 'react';
import { graphql, MoneyFields, PageFields } from '../api/graphql';
import { useData } from '../api/use-data';
import { debitsByCurrency } from '../ledger/entries';
import { amountsOrDash, NOTHING } from '../ui/amount';
import { PagedTable } from '../ui/paged-table';
import { usePage } from '../ui/pager';
import { Loaded } from '../ui/states';
import { formatInstant } from '../values/dates';
import { holdPath } from './hold';
import { HoldBadge } from './hold-badge';

const Holds = graphql(
  `
    query Holds(
      $statuses: [HoldStatus!]
      $accountCode: String
      $externalId: String
      $first: Int
      $after: String
      $last: Int
      $before: String
    ) {
      holds(
        statuses: $statuses
        accountCode: $accountCode
        externalId: $externalId
        first: $first
        after: $after
        last: $last
        before: $before
      ) {
        nodes {
          id
          status
          description
          placedAt
          expiresAt
          entries {
            accountCode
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
  [MoneyFields, PageFields],
);

export type HoldFilters = VariablesOf<typeof Holds>;

export function HoldTable({ filters, empty }: { filters: HoldFilters; empty: ReactNode }): ReactNode {
  return (
    <Loaded query={useData(Holds, { ...filters, ...usePage() }, { keepPrevious: true })}>
      {({ holds }) => (
        <PagedTable
          label="Holds"
          noun="hold"
          page={{ ...holds, request: [Holds, filters] }}
          linkTo={({ id }) => holdPath(id)}
          empty={empty}
          columns={[
            { header: 'Description', kind: 'text', cell: ({ description }) => description, detail: debitedBy },
            { header: 'Debited account', kind: 'text', isMinor: true, cell: (hold) => <code>{debitedBy(hold)}</code> },
            { header: 'Status', cell: ({ status }) => <HoldBadge status={status} /> },
            { header: 'Placed', isMinor: true, cell: ({ placedAt }) => formatInstant(placedAt) },
            {
              header: 'Expires',
              isMinor: true,
              cell: ({ status, expiresAt }) =>
                expiresAt && (status === 'OPEN' || status === 'EXPIRED') ? formatInstant(expiresAt) : NOTHING,
            },
            { header: 'Amount', kind: 'number', cell: ({ entries }) => amountsOrDash(debitsByCurrency(entries)) },
          ]}
        />
      )}
    </Loaded>
  );
}

function debitedBy({ entries }: { entries: { accountCode: string; direction: string }[] }): string {
  const [first = '', ...others] = new Set(
    entries.filter(({ direction }) => direction === 'DEBIT').map(({ accountCode }) => accountCode),
  );
  return others.length > 0 ? `${first} +${others.length}` : first;
}
