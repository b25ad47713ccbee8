import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { graphql, PageFields } from '../api/graphql';
import { useData } from '../api/use-data';
import { inPlainWords } from '../api/wording';
import { StatusBadge } from '../invoices/status-badge';
import { NOTHING } from '../ui/amount';
import { Section } from '../ui/page';
import { PagedTable } from '../ui/paged-table';
import { usePage } from '../ui/pager';
import { Empty, Loaded } from '../ui/states';
import { formatDays, formatInstant } from '../values/dates';
import { formatMoney } from '../values/money';
import { type Period, PeriodActions, PeriodParts } from './period-actions';
import { pathOf } from './schedule';
import { ScheduleBadge } from './schedule-badge';

const Failed = graphql(
  `
    query FailedPeriods($first: Int, $after: String, $last: Int, $before: String) {
      failedRecurringPeriods(first: $first, after: $after, last: $last, before: $before) {
        nodes {
          ...Period
        }
        totalCount
        pageInfo {
          ...Page
        }
      }
    }
  `,
  [PageFields, PeriodParts],
);

const OfSchedule = graphql(
  `
    query SchedulePeriods($id: ID!, $first: Int, $after: String, $last: Int, $before: String) {
      recurringInvoice(id: $id) {
        periods(first: $first, after: $after, last: $last, before: $before) {
          nodes {
            ...Period
            invoice {
              id
              number
              status
              total {
                amount
                currency
              }
            }
          }
          totalCount
          pageInfo {
            ...Page
          }
        }
      }
    }
  `,
  [PageFields, PeriodParts],
);

/** Of all schedules. It takes no room while there is none. */
export function FailedPeriods(): ReactNode {
  const page = useData(Failed, usePage('failed', 5), { keepPrevious: true }).data?.failedRecurringPeriods;
  if (!page?.totalCount) return null;
  return (
    <Section title="Not issued">
      <PagedTable
        label="Periods that were not issued"
        noun="period"
        page={page}
        parameter="failed"
        columns={[
          {
            header: 'Period',
            kind: 'text',
            cell: (period) => (
              <>
                <Link to={pathOf(period.recurringInvoice)}>{period.recurringInvoice.customer.name}</Link> ·{' '}
                {formatDays(period.startsOn, period.endsOn)}
                <Reason period={period} />
              </>
            ),
          },
          { header: 'Total', kind: 'number', isMinor: true, cell: ({ template }) => formatMoney(template.total) },
          { header: 'Actions', kind: 'actions', cell: (period) => <PeriodActions period={period} /> },
        ]}
      />
    </Section>
  );
}

export function SchedulePeriods({ id }: { id: string }): ReactNode {
  return (
    <Section title="Periods so far">
      <Loaded query={useData(OfSchedule, { id, ...usePage('page', 12) }, { keepPrevious: true })}>
        {({ recurringInvoice }) =>
          recurringInvoice && (
            <PagedTable
              label="Periods so far"
              noun="period"
              page={recurringInvoice.periods}
              empty={<Empty title="No period has come due yet" />}
              columns={[
                {
                  header: 'Period',
                  kind: 'text',
                  cell: (period) => (
                    <>
                      {formatDays(period.startsOn, period.endsOn)}
                      <Reason period={period} />
                    </>
                  ),
                  detail: ({ invoice }) => invoice && <InvoiceLink {...invoice} />,
                },
                {
                  header: 'Invoice',
                  isMinor: true,
                  cell: ({ invoice }) => (invoice ? <InvoiceLink {...invoice} /> : NOTHING),
                },
                {
                  header: 'Status',
                  cell: ({ invoice, status }) =>
                    invoice ? <StatusBadge status={invoice.status} /> : <ScheduleBadge status={status} />,
                },
                {
                  header: 'Total',
                  kind: 'number',
                  isMinor: true,
                  cell: ({ invoice, template }) => formatMoney((invoice ?? template).total),
                },
                { header: 'Actions', kind: 'actions', cell: (period) => <PeriodActions period={period} /> },
              ]}
            />
          )
        }
      </Loaded>
    </Section>
  );
}

function InvoiceLink({ id, number }: { id: string; number: string | null }): ReactNode {
  return <Link to={`/invoices/${id}`}>{number ?? 'Draft'}</Link>;
}

function Reason({ period: { failureReason, nextAttemptAt } }: { period: Period }): ReactNode {
  if (!failureReason || !nextAttemptAt) return null;
  return (
    <>
      {failureReason.split('\n').map((message) => (
        <div key={message} className="bad">
          {inPlainWords({ message })}
        </div>
      ))}
      <div className="muted">Next attempt: {formatInstant(nextAttemptAt)}</div>
    </>
  );
}
