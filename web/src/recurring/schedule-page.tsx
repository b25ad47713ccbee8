import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { useData } from '../api/use-data';
import { InvoiceLines } from '../invoices/invoice-lines';
import { describeTerms } from '../invoices/terms-fields';
import { totalFacts } from '../invoices/totals';
import { useSession } from '../session/session';
import { Facts } from '../ui/facts';
import { NotFound, Page, Section, WithAside } from '../ui/page';
import { Loaded } from '../ui/states';
import { formatDay } from '../values/dates';
import { formatMoney } from '../values/money';
import { ComingPeriods } from './coming-periods';
import { SchedulePeriods } from './periods';
import {
  DELIVERIES,
  deliveryOf,
  describeInterval,
  type ScheduleProps,
  ScheduleQuery,
  SCHEDULES,
  TIMINGS,
} from './schedule';
import { ScheduleActions } from './schedule-actions';
import { ScheduleBadge } from './schedule-badge';

export function SchedulePage(): ReactNode {
  const { id = '' } = useParams();
  return (
    <Loaded query={useData(ScheduleQuery, { id })}>
      {({ recurringInvoice }) =>
        recurringInvoice ? <ScheduleView schedule={recurringInvoice} /> : <NotFound noun="schedule" />
      }
    </Loaded>
  );
}

function ScheduleView({ schedule }: ScheduleProps): ReactNode {
  const { id, status, customer, template } = schedule;
  const actions = (
    <>
      {useSession().can('WRITER') && status !== 'ENDED' && (
        <Link className="button" to="edit">
          Edit
        </Link>
      )}
      <ScheduleActions schedule={schedule} />
    </>
  );
  return (
    <Page
      title="Recurring invoice"
      badge={<ScheduleBadge status={status} />}
      subtitle={`${formatMoney(template.totals.total)} to ${customer.name}, ${describeInterval(schedule)}`}
      parent={[SCHEDULES, 'Recurring']}
      actions={actions}
    >
      <WithAside aside={<Details schedule={schedule} />}>
        <Section title="Each invoice">
          <InvoiceLines invoice={template} />
          <Facts layout="sums" facts={totalFacts(template.totals)} />
        </Section>
        <SchedulePeriods id={id} />
        {status === 'ACTIVE' && (
          <Section title="Coming next">
            <ComingPeriods input={{ recurringInvoiceId: id }} />
          </Section>
        )}
      </WithAside>
    </Page>
  );
}

function Details({ schedule }: ScheduleProps): ReactNode {
  const { customer, template, nextOn, endsOn } = schedule;
  return (
    <Section title="Details">
      <Facts
        facts={[
          ['Customer', <Link to={`/customers/${customer.id}`}>{customer.name}</Link>],
          ['Next invoice', nextOn && formatDay(nextOn)],
          ['Billed', TIMINGS[schedule.timing]],
          ['Starts', formatDay(schedule.startsOn)],
          ['Ends', endsOn && formatDay(endsOn)],
          ['Each invoice is', DELIVERIES[deliveryOf(template)]],
          ['Credit', template.applyCredit && 'Applied to each invoice'],
          ['Due', template.paymentTermsDays !== null && describeTerms(template.paymentTermsDays)],
          ['Revenue a month', schedule.status === 'ACTIVE' && formatMoney(schedule.monthlyRevenue)],
          ['Order number', template.purchaseOrder],
          ['Buyer reference', template.buyerReference],
          ['Memo', template.memo],
          ['External ID', schedule.externalId],
          ['ID', <code>{schedule.id}</code>],
        ]}
      />
    </Section>
  );
}
