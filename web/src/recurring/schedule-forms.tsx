import type { ReactNode } from 'react';
import { useNavigate, useParams } from 'react-router';
import { graphql, OutcomeFields } from '../api/graphql';
import { useData } from '../api/use-data';
import { useGivenCustomer } from '../customers/customer-choice';
import { chosenCustomer } from '../customers/customer-field';
import { Form } from '../forms/form';
import { Submit } from '../forms/form-parts';
import { withRows } from '../forms/rows';
import { blankLine } from '../invoices/draft-input';
import { OnceNamed } from '../invoices/firm-name';
import { useSession } from '../session/session';
import { NotFound, Page } from '../ui/page';
import { Loaded } from '../ui/states';
import { useUrlState } from '../ui/url-state';
import { PERCENT, toTyped } from '../values/typed-number';
import { pathOf, ScheduleQuery, SCHEDULES } from './schedule';
import { ScheduleFields } from './schedule-fields';
import { keptCategory, readChanges, readSchedule, valuesOf } from './schedule-input';

const CreateSchedule = graphql(
  `
    mutation CreateSchedule($key: String!, $input: CreateRecurringInvoiceInput!) {
      createRecurringInvoice(idempotencyKey: $key, input: $input) {
        ...Outcome
        recurringInvoice {
          id
        }
      }
    }
  `,
  [OutcomeFields],
);

const UpdateSchedule = graphql(
  `
    mutation UpdateSchedule($key: String!, $input: UpdateRecurringInvoiceInput!) {
      updateRecurringInvoice(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

export function NewSchedule(): ReactNode {
  const { tenant, today } = useSession();
  const navigate = useNavigate();
  const [url] = useUrlState();
  const customer = useGivenCustomer(url.customer);
  const fields = {
    ...chosenCustomer(customer),
    ...keptCategory(customer),
    currency: customer?.usualCurrency ?? tenant.currency,
    platformFeePercent: toTyped(tenant.defaultFeePercent, PERCENT),
    send: 'EMAIL',
    every: '1',
    interval: 'MONTH',
    timing: 'IN_ADVANCE',
    startsOn: today,
  };
  const formId = `create-schedule:${url.customer ?? ''}`;
  return (
    <Page title="New schedule" parent={[SCHEDULES, 'Recurring']}>
      <OnceNamed onClose={() => void navigate(SCHEDULES)}>
        <Form
          key={formId}
          id={formId}
          mutation={CreateSchedule}
          title="Create a schedule"
          success="Schedule created"
          initial={withRows(fields, 'lines', [blankLine(tenant.defaultTaxPercent)])}
          toInput={(read) => ({ customerId: read.choice('customerId'), ...readSchedule(read) })}
          onDone={({ recurringInvoice }) =>
            recurringInvoice && void navigate(pathOf(recurringInvoice), { replace: true })
          }
        >
          <ScheduleFields />
          <Submit>Create schedule</Submit>
        </Form>
      </OnceNamed>
    </Page>
  );
}

export function EditSchedule(): ReactNode {
  const { id = '' } = useParams();
  const { tenant } = useSession();
  const navigate = useNavigate();
  return (
    <Loaded query={useData(ScheduleQuery, { id })}>
      {({ recurringInvoice: schedule }) =>
        schedule ? (
          <Page
            title="Edit schedule"
            subtitle={`For ${schedule.customer.name}. Changes apply from the next period that is billed.`}
            parent={[pathOf(schedule), 'Recurring invoice']}
          >
            <Form
              id={`update-schedule:${id}`}
              mutation={UpdateSchedule}
              title="Save the schedule"
              success="Schedule saved"
              isShared
              initial={valuesOf(schedule, tenant)}
              toInput={(read) => ({ recurringInvoiceId: id, expectedVersion: schedule.version, ...readChanges(read) })}
              onDone={() => void navigate(pathOf(schedule), { replace: true })}
            >
              <ScheduleFields schedule={schedule} />
              <Submit>Save schedule</Submit>
            </Form>
          </Page>
        ) : (
          <NotFound noun="schedule" />
        )
      }
    </Loaded>
  );
}
