import type { VariablesOf } from 'gql.tada';
import type { ReactNode } from 'react';
import { graphql, MoneyFields, PageFields } from '../api/graphql';
import { useData } from '../api/use-data';
import { PagedTable } from '../ui/paged-table';
import { usePage } from '../ui/pager';
import { Loaded } from '../ui/states';
import { formatDay } from '../values/dates';
import { formatMoney } from '../values/money';
import { capitalized } from '../values/words';
import { describeInterval, pathOf } from './schedule';
import { ScheduleBadge } from './schedule-badge';

const Schedules = graphql(
  `
    query Schedules(
      $status: RecurringInvoiceStatus
      $customerId: ID
      $orderBy: RecurringInvoiceOrder
      $first: Int
      $after: String
      $last: Int
      $before: String
    ) {
      recurringInvoices(
        status: $status
        customerId: $customerId
        orderBy: $orderBy
        first: $first
        after: $after
        last: $last
        before: $before
      ) {
        nodes {
          id
          status
          interval
          every
          nextOn
          customer {
            name
          }
          template {
            title
            total {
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

interface ScheduleTableProps {
  wanted: Pick<VariablesOf<typeof Schedules>, 'status' | 'customerId' | 'orderBy'>;
  empty: ReactNode;
}

export function ScheduleTable({ wanted, empty }: ScheduleTableProps): ReactNode {
  const variables = { ...wanted, ...usePage() };
  const isOfOneCustomer = Boolean(wanted.customerId);
  return (
    <Loaded query={useData(Schedules, variables, { keepPrevious: true })}>
      {({ recurringInvoices }) => (
        <PagedTable
          label="Schedules"
          noun="schedule"
          page={{ ...recurringInvoices, request: [Schedules, variables] }}
          linkTo={pathOf}
          empty={empty}
          columns={[
            {
              header: 'Customer',
              kind: 'text',
              isHidden: isOfOneCustomer,
              cell: ({ customer }) => customer.name,
              detail: ({ template }) => template.title,
            },
            { header: 'For', kind: 'text', isMinor: !isOfOneCustomer, cell: ({ template }) => template.title },
            { header: 'Repeats', isMinor: true, cell: (schedule) => capitalized(describeInterval(schedule)) },
            {
              header: 'Next invoice',
              cell: ({ status, nextOn }) => (nextOn ? formatDay(nextOn) : <ScheduleBadge status={status} />),
            },
            {
              header: 'Total',
              kind: 'number',
              cell: ({ template }) => formatMoney(template.total),
              detail: describeInterval,
            },
          ]}
        />
      )}
    </Loaded>
  );
}
