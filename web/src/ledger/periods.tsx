import type { ReactNode } from 'react';
import { financialYearOf } from '../../../src/platform/values/financial-year';
import { graphql, OutcomeFields } from '../api/graphql';
import { DateField, TextField } from '../forms/fields';
import { FormDialog } from '../forms/form-dialog';
import { useSession } from '../session/session';
import { Actions } from '../ui/actions';
import { Facts } from '../ui/facts';
import { addDays, formatDay, formatDays, startOfMonth } from '../values/dates';
import { ClosingDialog } from './closing-dialog';
import { LedgerPage } from './ledger-page';
import { PeriodHistory } from './period-history';

const ClosePeriod = graphql(
  `
    mutation ClosePeriod($key: String!, $input: ClosePeriodInput!) {
      closePeriod(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

const ReopenPeriod = graphql(
  `
    mutation ReopenPeriod($key: String!, $input: ReopenPeriodInput!) {
      reopenPeriod(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

export function Periods(): ReactNode {
  const { tenant, today } = useSession();
  const { closedThrough } = tenant;
  const year = financialYearOf(today, tenant.yearStartMonth);
  const actions = (
    <Actions
      actions={[
        {
          name: 'reopen',
          label: 'Reopen',
          role: 'ADMIN',
          button: 'plain',
          isOffered: closedThrough !== null,
          dialog: <ReopenDialog />,
        },
        { name: 'closing-entry', label: 'Closing entry', button: 'plain', dialog: <ClosingDialog /> },
        { name: 'close', label: 'Close a period', role: 'ADMIN', button: 'primary', dialog: <CloseDialog /> },
      ]}
    />
  );
  return (
    <LedgerPage actions={actions}>
      <Facts
        layout="figures"
        facts={[
          ['Closed through', closedThrough ? formatDay(closedThrough) : 'Nothing is closed'],
          ['Financial year', formatDays(year.from, year.through)],
          [`Today in ${tenant.timeZone}`, formatDay(today)],
        ]}
      />
      <p className="muted">
        Nothing can be posted on or before the closing day, so the reports for those days stay as they are. An admin can
        reopen them, and must give a reason.
      </p>
      <PeriodHistory />
    </LedgerPage>
  );
}

function CloseDialog(): ReactNode {
  const { tenant, today } = useSession();
  const endOfLastMonth = addDays(startOfMonth(today), -1);
  // Once that is closed, no day is an obvious choice.
  const isClosed = tenant.closedThrough !== null && endOfLastMonth <= tenant.closedThrough;
  return (
    <FormDialog
      id="close-period"
      mutation={ClosePeriod}
      title="Close a period"
      description="Postings dated on or before this day will be refused."
      submit="Close period"
      success="Period closed"
      initial={{ through: isClosed ? '' : endOfLastMonth }}
      toInput={(read) => ({ through: read.text('through'), reason: read.optional('reason') })}
    >
      <DateField name="through" label="Close through" />
      <TextField name="reason" label="Reason" isOptional />
    </FormDialog>
  );
}

function ReopenDialog(): ReactNode {
  const { tenant, today } = useSession();
  return (
    <FormDialog
      id="reopen-period"
      mutation={ReopenPeriod}
      title="Reopen a period"
      description="Postings are allowed again from this day on, which can change reports that were already filed."
      submit="Reopen"
      success="Period reopened"
      isDangerous
      initial={{ from: startOfMonth(tenant.closedThrough ?? today) }}
      toInput={(read) => ({ from: read.text('from'), reason: read.text('reason') })}
    >
      <DateField name="from" label="Reopen from" />
      <TextField name="reason" label="Reason" />
    </FormDialog>
  );
}
