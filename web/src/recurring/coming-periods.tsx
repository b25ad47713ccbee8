import type { ReactNode } from 'react';
import { graphql, type Named } from '../api/graphql';
import { useData } from '../api/use-data';
import { useSession } from '../session/session';
import { Callout, Loaded } from '../ui/states';
import { Table } from '../ui/table';
import { formatDay, formatDays } from '../values/dates';
import { counted } from '../values/words';

export const CalendarPreview = graphql(`
  query CalendarPreview($input: RecurringInvoicePreviewInput!) {
    preview: previewRecurringInvoice(input: $input) {
      dueCount
      periods {
        startsOn
        endsOn
        billingDay
      }
    }
  }
`);

const PERIODS_SHOWN = 4;

/** The server works these out, so they are the days on which it will bill. */
export function ComingPeriods({ input }: { input: Named<'RecurringInvoicePreviewInput'> }): ReactNode {
  const { today } = useSession();
  const query = useData(CalendarPreview, { input }, { keepPrevious: true });
  if (query.error) return <p className="field-problem">{query.error.message}</p>;
  return (
    <Loaded query={query}>
      {({ preview: { dueCount, periods } }) => (
        <>
          {dueCount > 0 && (
            <Callout tone={dueCount > 1 ? 'warning' : 'info'}>
              {counted(dueCount, ['invoice is', 'invoices are'])} made at once.
            </Callout>
          )}
          <Table
            label="Coming periods"
            rows={periods.slice(0, PERIODS_SHOWN)}
            empty={<Callout tone="warning">No period is left to bill, so the schedule ends for good.</Callout>}
            columns={[
              { header: 'Period', kind: 'text', cell: ({ startsOn, endsOn }) => formatDays(startsOn, endsOn) },
              { header: 'Billed', cell: ({ billingDay }) => (billingDay > today ? formatDay(billingDay) : 'Today') },
            ]}
          />
        </>
      )}
    </Loaded>
  );
}
