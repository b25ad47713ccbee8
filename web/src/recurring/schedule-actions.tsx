import type { ReactNode } from 'react';
import { graphql, OutcomeFields } from '../api/graphql';
import { useData } from '../api/use-data';
import { OnceRestored } from '../customers/once-restored';
import { CheckboxField } from '../forms/fields';
import { FormDialog } from '../forms/form-dialog';
import { useSession } from '../session/session';
import { Actions, useCloseDialog } from '../ui/actions';
import { Dialog } from '../ui/dialog';
import { Loaded } from '../ui/states';
import { formatDay, formatDays } from '../values/dates';
import { CalendarPreview, ComingPeriods } from './coming-periods';
import type { ScheduleProps } from './schedule';

const Pause = graphql(
  `
    mutation PauseSchedule($key: String!, $input: RecurringInvoiceIdInput!) {
      pauseRecurringInvoice(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

const Resume = graphql(
  `
    mutation ResumeSchedule($key: String!, $input: RecurringInvoiceIdInput!) {
      resumeRecurringInvoice(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

const End = graphql(
  `
    mutation EndSchedule($key: String!, $input: EndRecurringInvoiceInput!) {
      endRecurringInvoice(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

export function ScheduleActions({ schedule }: ScheduleProps): ReactNode {
  const { id: recurringInvoiceId, status } = schedule;
  const pause = (
    <FormDialog
      id={`pause:${recurringInvoiceId}`}
      mutation={Pause}
      title="Pause this schedule"
      description="A period whose billing day passes while it is paused is never billed, not even after you resume."
      submit="Pause"
      success="Schedule paused"
      toInput={() => ({ recurringInvoiceId })}
    />
  );
  const resume = (
    <OnceRestored customer={schedule.customer}>
      <FormDialog
        id={`resume:${recurringInvoiceId}`}
        mutation={Resume}
        title="Resume this schedule"
        description="Billing days that passed in the pause are left out."
        submit="Resume"
        success="Schedule resumed"
        toInput={() => ({ recurringInvoiceId })}
      >
        {status === 'PAUSED' && <ComingPeriods input={{ recurringInvoiceId }} />}
      </FormDialog>
    </OnceRestored>
  );
  return (
    <Actions
      actions={[
        { name: 'pause', label: 'Pause', button: 'plain', isOffered: status === 'ACTIVE', dialog: pause },
        { name: 'resume', label: 'Resume', button: 'primary', isOffered: status === 'PAUSED', dialog: resume },
        {
          name: 'end',
          label: 'End schedule',
          isOffered: status !== 'ENDED',
          dialog: <EndDialog schedule={schedule} />,
        },
      ]}
    />
  );
}

function EndDialog({ schedule: { id: recurringInvoiceId, status, timing } }: ScheduleProps): ReactNode {
  const { today } = useSession();
  const billsInArrears = status === 'ACTIVE' && timing === 'IN_ARREARS';
  const query = useData(CalendarPreview, billsInArrears ? { input: { recurringInvoiceId } } : null);
  const close = useCloseDialog();
  // Ending is for good, so there is no form until it can ask about a period that has begun.
  if (billsInArrears && !query.data) {
    return (
      query.error && (
        <Dialog title="End this schedule" description="It may have a period left to bill." onClose={close}>
          <Loaded query={query}>{() => null}</Loaded>
        </Dialog>
      )
    );
  }
  const next = query.data?.preview.periods[0];
  const isRunning = next !== undefined && next.startsOn <= today;
  return (
    <FormDialog
      id={`end:${recurringInvoiceId}`}
      mutation={End}
      title="End this schedule"
      description="No later period is billed, and the invoices that it has made stay. This cannot be undone."
      submit="End schedule"
      success="No later period will be billed"
      isDangerous
      initial={{ billRunningPeriod: 'on' }}
      toInput={(read) => ({ recurringInvoiceId, billRunningPeriod: isRunning && read.isChecked('billRunningPeriod') })}
    >
      {isRunning && (
        <CheckboxField
          name="billRunningPeriod"
          label={`First bill ${formatDays(next.startsOn, next.endsOn)}, on ${formatDay(next.billingDay)}`}
        />
      )}
    </FormDialog>
  );
}
