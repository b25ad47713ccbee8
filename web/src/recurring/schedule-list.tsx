import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { graphql, MoneyFields } from '../api/graphql';
import { useData } from '../api/use-data';
import type { CustomerProps } from '../customers/customer-page';
import { useSession } from '../session/session';
import { useTabs } from '../shell/feature';
import { amountsOrDash } from '../ui/amount';
import { Facts } from '../ui/facts';
import { ChoiceFilter, useFilter } from '../ui/filters';
import { Page } from '../ui/page';
import { Empty, Loaded } from '../ui/states';
import { addDays } from '../values/dates';
import { FailedPeriods } from './periods';
import { SCHEDULES } from './schedule';
import { ScheduleTable } from './schedule-table';

const Revenue = graphql(
  `
    query RecurringRevenue($soon: Date!) {
      recurringRevenue {
        monthly {
          ...Money
        }
        scheduleCount
      }
      soon: recurringInvoices(nextThrough: $soon, first: 0) {
        totalCount
      }
    }
  `,
  [MoneyFields],
);

const VIEWS = [
  {
    name: '',
    label: 'Coming next',
    empty: 'No schedule is active',
    wanted: { orderBy: { key: 'NEXT_ON', direction: 'ASC' } },
  },
  { name: 'paused', label: 'Paused', empty: 'No schedule is paused', wanted: { status: 'PAUSED' } },
  { name: 'ended', label: 'Ended', empty: 'No schedule has ended', wanted: { status: 'ENDED' } },
  { name: 'all', label: 'All', empty: 'No schedules yet', wanted: {} },
] as const;

const WHAT_IT_IS = 'A schedule issues an invoice every week, month or year, by itself.';

export function ScheduleList(): ReactNode {
  const { today } = useSession();
  const [chosen] = useFilter('view');
  const view = VIEWS.find(({ name }) => name === chosen) ?? VIEWS[0];
  return (
    <Page title="Invoices" tabs={useTabs('/invoices')} actions={<NewScheduleLink />}>
      <Loaded query={useData(Revenue, { soon: addDays(today, 7) })}>
        {({ recurringRevenue: currencies, soon }) => (
          <Facts
            layout="figures"
            facts={[
              ['Monthly recurring revenue', amountsOrDash(currencies.map(({ monthly }) => monthly))],
              ['Active schedules', currencies.reduce((sum, each) => sum + each.scheduleCount, 0).toLocaleString()],
              ['Billing within 7 days', soon.totalCount.toLocaleString()],
            ]}
          />
        )}
      </Loaded>
      <FailedPeriods />
      <div className="loaded">
        <ChoiceFilter name="view" label="View" options={VIEWS.map(({ name, label }) => [name, label])} />
        <ScheduleTable wanted={view.wanted} empty={<Empty title={view.empty}>{WHAT_IT_IS}</Empty>} />
      </div>
    </Page>
  );
}

export function CustomerSchedules({ customer }: CustomerProps): ReactNode {
  return (
    <>
      <ScheduleTable
        wanted={{ customerId: customer.id }}
        empty={<Empty title="No schedules yet">{WHAT_IT_IS}</Empty>}
      />
      <div className="buttons">{!customer.archivedAt && <NewScheduleLink customerId={customer.id} />}</div>
    </>
  );
}

function NewScheduleLink({ customerId }: { customerId?: string }): ReactNode {
  if (!useSession().can('WRITER')) return null;
  return (
    <Link
      className={customerId ? 'button' : 'button primary'}
      to={{ pathname: `${SCHEDULES}/new`, search: customerId && `customer=${customerId}` }}
    >
      New schedule
    </Link>
  );
}
