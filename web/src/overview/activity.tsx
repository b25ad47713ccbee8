import type { ResultOf } from 'gql.tada';
import type { ReactNode } from 'react';
import { useOutletContext } from 'react-router';
import { graphql, MoneyFields } from '../api/graphql';
import { useData } from '../api/use-data';
import type { ShellContext } from '../shell/shell';
import { Section } from '../ui/page';
import { Badge, Empty, Loaded } from '../ui/states';
import { Table } from '../ui/table';
import { formatInstant } from '../values/dates';
import { formatMoney, type Money } from '../values/money';
import { inWords } from '../values/words';

const RecentActivity = graphql(
  `
    query RecentActivity($types: [String!]) {
      recentEvents(first: 10, types: $types) {
        nodes {
          id
          type
          occurredAt
          subject {
            __typename
            ... on Customer {
              id
              name
            }
            ... on Invoice {
              id
              number
              total {
                ...Money
              }
              customer {
                name
              }
            }
            ... on CreditNote {
              total {
                ...Money
              }
              invoice {
                id
                number
                customer {
                  name
                }
              }
            }
            ... on Payment {
              id
              amount {
                ...Money
              }
              customer {
                name
              }
            }
            ... on Refund {
              amount {
                ...Money
              }
              payment {
                id
                customer {
                  name
                }
              }
            }
            ... on LedgerTransaction {
              id
              description
            }
          }
        }
      }
    }
  `,
  [MoneyFields],
);

/** One change can make several events. These tell each story once. */
const TYPES = [
  'customer.created',
  'invoice.sent',
  'invoice.overdue',
  'invoice.paid',
  'invoice.written_off',
  'invoice.cancelled',
  'credit_note.issued',
  'payment.recorded',
  'payment.reversed',
  'refund.created',
  'refund.failed',
  'transaction.posted',
  'transaction.reversed',
];

type Subject = ResultOf<typeof RecentActivity>['recentEvents']['nodes'][number]['subject'];

export function Activity(): ReactNode {
  const { isLive } = useOutletContext<ShellContext>();
  return (
    <Section
      title="Recent activity"
      actions={<Badge tone={isLive ? 'good' : 'neutral'}>{isLive ? 'Live' : 'Connecting'}</Badge>}
    >
      <Loaded query={useData(RecentActivity, { types: TYPES })}>
        {({ recentEvents }) => (
          <Table
            label="Recent activity"
            rows={recentEvents.nodes.map((event) => ({ ...event, ...summarize(event.subject) }))}
            linkTo={({ path }) => path}
            empty={<Empty title="Nothing has happened yet">Add a customer and send an invoice to begin.</Empty>}
            columns={[
              { header: 'Event', cell: ({ type }) => inWords(type) },
              { header: 'About', kind: 'text', cell: ({ about }) => about },
              { header: 'Amount', kind: 'number', cell: ({ amount }) => amount && formatMoney(amount) },
              { header: 'When', kind: 'number', isMinor: true, cell: ({ occurredAt }) => formatInstant(occurredAt) },
            ]}
          />
        )}
      </Loaded>
    </Section>
  );
}

function summarize(subject: Subject): { path: string; about?: string; amount?: Money } {
  switch (subject?.__typename) {
    case 'Customer':
      return { path: `/customers/${subject.id}`, about: subject.name };
    case 'Invoice':
      return { ...aboutInvoice(subject), amount: subject.total };
    case 'CreditNote':
      return { ...aboutInvoice(subject.invoice), amount: subject.total };
    case 'Payment':
      return { path: `/payments/${subject.id}`, about: subject.customer.name, amount: subject.amount };
    case 'Refund':
      return { path: `/payments/${subject.payment.id}`, about: subject.payment.customer.name, amount: subject.amount };
    case 'LedgerTransaction':
      return { path: `/ledger/journal/${subject.id}`, about: subject.description };
    default:
      return { path: '/' };
  }
}

function aboutInvoice(invoice: { id: string; number: string | null; customer: { name: string } }): {
  path: string;
  about: string;
} {
  return { path: `/invoices/${invoice.id}`, about: `${invoice.customer.name} · ${invoice.number ?? 'Draft'}` };
}
