import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { graphql } from '../api/graphql';
import { useData } from '../api/use-data';
import type { InvoiceProps } from '../invoices/invoice';
import { Section } from '../ui/page';
import { pathOf } from './schedule';

const ScheduleOfInvoice = graphql(`
  query ScheduleOfInvoice($id: ID!) {
    invoice(id: $id) {
      recurringInvoice {
        id
      }
    }
  }
`);

export function InvoiceSchedule({ invoice: { id, servicePeriod } }: InvoiceProps): ReactNode {
  const schedule = useData(ScheduleOfInvoice, servicePeriod && { id }).data?.invoice?.recurringInvoice;
  return (
    schedule && (
      <Section title="Recurring">
        <p>
          This invoice was made by <Link to={pathOf(schedule)}>a schedule</Link>. If it is cancelled, its period gets no
          other.
        </p>
      </Section>
    )
  );
}
