import type { ResultOf } from 'gql.tada';
import { graphql } from '../api/graphql';
import { headline, subject, type Summary } from '../shell/headlines';
import { pathOf } from './schedule';

const ScheduleSubject = graphql(`
  fragment ScheduleSubject on RecurringInvoice {
    id
    customer {
      name
    }
  }
`);

const PeriodSubject = graphql(
  `
    fragment PeriodSubject on RecurringPeriod {
      recurringInvoice {
        ...ScheduleSubject
      }
    }
  `,
  [ScheduleSubject],
);

export const headlines = [
  ...['created', 'paused', 'resumed', 'ended'].map((change) => headline(`recurring_invoice.${change}`)),
  { type: 'recurring_period.failed', word: () => ({ title: 'Recurring invoice not issued' }) },
];

export const subjects = [
  subject(ScheduleSubject, aboutSchedule),
  subject(PeriodSubject, ({ recurringInvoice }) => aboutSchedule(recurringInvoice)),
];

function aboutSchedule(schedule: ResultOf<typeof ScheduleSubject>): Summary {
  return { path: pathOf(schedule), about: schedule.customer.name };
}
