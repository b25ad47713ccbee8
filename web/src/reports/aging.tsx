import type { ResultOf } from 'gql.tada';
import type { ReactNode } from 'react';
import { graphql, MoneyFields, type Named, PageFields } from '../api/graphql';
import { amountFilter, choiceFilter } from '../ui/filter-kinds';
import { type ListDefinition, useList } from '../ui/list';
import type { Money } from '../values/money';
import { Report, ReportsPage } from './report';

export const AgingFields = graphql(
  `
    fragment Aging on Aging {
      notDue {
        ...Money
      }
      days1To30 {
        ...Money
      }
      days31To60 {
        ...Money
      }
      days61To90 {
        ...Money
      }
      over90Days {
        ...Money
      }
      total {
        ...Money
      }
    }
  `,
  [MoneyFields],
);

export const AGE_BANDS = [
  ['notDue', 'Not due'],
  ['days1To30', '1–30'],
  ['days31To60', '31–60'],
  ['days61To90', '61–90'],
  ['over90Days', 'Over 90'],
] as const;

const AgingByCustomer = graphql(
  `
    query AgingByCustomer(
      $currency: CurrencyCode!
      $consolidated: Boolean!
      $through: Date!
      $isOverdue: Boolean
      $minTotal: Amount
      $maxTotal: Amount
      $orderBy: CustomerAgingOrder
      $first: Int
      $after: String
      $last: Int
      $before: String
    ) {
      agingByCustomer(
        currency: $currency
        consolidated: $consolidated
        asOf: $through
        isOverdue: $isOverdue
        minTotal: $minTotal
        maxTotal: $maxTotal
        orderBy: $orderBy
        first: $first
        after: $after
        last: $last
        before: $before
      ) {
        nodes {
          customer {
            id
            name
          }
          aging {
            ...Aging
          }
        }
        total {
          ...Aging
        }
        isOutdated
        totalCount
        pageInfo {
          ...Page
        }
      }
    }
  `,
  [AgingFields, PageFields],
);

/** In the order of the columns. */
const COLUMNS = {
  NAME: ['Customer', 'text'],
  NOT_DUE: ['Not due', 'number'],
  DAYS_1_TO_30: ['1–30 days', 'number'],
  DAYS_31_TO_60: ['31–60 days', 'number'],
  DAYS_61_TO_90: ['61–90 days', 'number'],
  OVER_90_DAYS: ['Over 90 days', 'number'],
  TOTAL: ['Total', 'number'],
} as const;

const LISTING: ListDefinition<
  { isOverdue: boolean; minTotal: string; maxTotal: string },
  Named<'CustomerAgingSortKey'>
> = {
  filters: {
    isOverdue: choiceFilter('Status', [
      ['', 'All'],
      ['OVERDUE', 'Overdue', true],
      ['NOT_OVERDUE', 'Not overdue', false],
    ]),
    minTotal: amountFilter('Total at least'),
    maxTotal: amountFilter('Total at most'),
  },
  sortings: COLUMNS,
  usualOrder: { key: 'TOTAL', direction: 'DESC' },
};

export function AgingReport(): ReactNode {
  return (
    <ReportsPage>
      <Report
        name="Ageing"
        query={AgingByCustomer}
        period="day"
        canConsolidate
        list={useList(LISTING)}
        toSheet={({ agingByCustomer: { nodes, total, totalCount, pageInfo, isOutdated } }) => ({
          headers: Object.values(COLUMNS).map(([header]) => header),
          sortKeys: Object.keys(COLUMNS),
          rows: nodes.map((node) => ({
            cells: [node.customer.name, ...amountsOf(node.aging)],
            statementOf: `/customers/${node.customer.id}`,
          })),
          total: { cells: ['Total', ...amountsOf(total)], style: 'total' },
          pageInfo,
          count: [totalCount, 'customer'],
          isOutdated,
        })}
      />
    </ReportsPage>
  );
}

function amountsOf(aging: ResultOf<typeof AgingFields>): Money[] {
  return [...AGE_BANDS.map(([band]) => aging[band]), aging.total];
}
