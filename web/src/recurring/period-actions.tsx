import type { ResultOf } from 'gql.tada';
import type { ReactNode } from 'react';
import { graphql, MoneyFields, OutcomeFields } from '../api/graphql';
import { CheckboxField } from '../forms/fields';
import { FormDialog } from '../forms/form-dialog';
import { Actions } from '../ui/actions';
import { formatDays } from '../values/dates';
import { formatMoney } from '../values/money';

export const PeriodParts = graphql(
  `
    fragment Period on RecurringPeriod {
      id
      status
      startsOn
      endsOn
      failureReason
      nextAttemptAt
      template {
        id
        total {
          ...Money
        }
      }
      recurringInvoice {
        id
        customer {
          name
        }
        template {
          id
          total {
            ...Money
          }
        }
      }
    }
  `,
  [MoneyFields],
);

export type Period = ResultOf<typeof PeriodParts>;

const IssuePeriod = graphql(
  `
    mutation IssuePeriod($key: String!, $input: IssueRecurringPeriodInput!) {
      issueRecurringPeriod(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

const SkipPeriod = graphql(
  `
    mutation SkipPeriod($key: String!, $input: RecurringPeriodIdInput!) {
      skipRecurringPeriod(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

export function PeriodActions({ period }: { period: Period }): ReactNode {
  const { id: periodId, template, recurringInvoice: schedule } = period;
  const days = formatDays(period.startsOn, period.endsOn);
  const owed = `${formatMoney(template.total)} to ${schedule.customer.name}`;
  const isOffered = period.status === 'FAILED';
  const issue = (
    <FormDialog
      id={`issue-period:${periodId}`}
      mutation={IssuePeriod}
      title={`Issue ${days}`}
      description={`This bills ${owed}, with today’s date.`}
      submit="Issue now"
      success="Period issued"
      toInput={(read) => ({ periodId, useCurrentTemplate: read.isChecked('useCurrentTemplate') })}
    >
      {schedule.template.id !== template.id && (
        <CheckboxField
          name="useCurrentTemplate"
          label={`The schedule has changed since. Bill what it says now, for ${formatMoney(schedule.template.total)}`}
        />
      )}
    </FormDialog>
  );
  const skip = (
    <FormDialog
      id={`skip-period:${periodId}`}
      mutation={SkipPeriod}
      title={`Skip ${days}`}
      description={`The invoice of ${owed} is never made. This cannot be undone.`}
      submit="Skip period"
      success="Period skipped"
      isDangerous
      toInput={() => ({ periodId })}
    />
  );
  return (
    <Actions
      label={`Actions for ${schedule.customer.name}, ${days}`}
      actions={[
        { name: `issue-${periodId}`, label: 'Try again now', isOffered, dialog: issue },
        { name: `skip-${periodId}`, label: 'Skip this period', isOffered, dialog: skip },
      ]}
    />
  );
}
