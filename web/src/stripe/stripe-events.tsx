import type { ResultOf } from 'gql.tada';
import type { ReactNode } from 'react';
import { DevelopersPage, POLLED } from '../access/developers-page';
import { graphql, MoneyFields, PageFields } from '../api/graphql';
import { useData } from '../api/use-data';
import { inPlainWords } from '../api/wording';
import { Actions } from '../ui/actions';
import { ChoiceFilter, useFilter } from '../ui/filters';
import { Section } from '../ui/page';
import { PagedTable } from '../ui/paged-table';
import { usePage } from '../ui/pager';
import { Empty, Loaded } from '../ui/states';
import { formatInstant } from '../values/dates';
import { formatMoney } from '../values/money';
import { inWords } from '../values/words';
import { Checkouts } from './checkouts';
import { Connection, ConnectionActions, ConnectionFields } from './connection';
import { AssignDialog, DismissDialog, DuplicateDialog, RestoreDialog } from './stripe-dialogs';

const StripeQuery = graphql(
  `
    query Stripe($status: StripeEventStatus, $first: Int, $after: String, $last: Int, $before: String) {
      stripeSettings {
        ...Connection
      }
      stripeEvents(distinct: true, status: $status, first: $first, after: $after, last: $last, before: $before) {
        nodes {
          id
          kind
          status
          reason
          message
          objectId
          occurredAt
          amount {
            ...Money
          }
          payment {
            id
            reversedOn
          }
        }
        pageInfo {
          ...Page
        }
      }
    }
  `,
  [ConnectionFields, MoneyFields, PageFields],
);

type StripeEvent = ResultOf<typeof StripeQuery>['stripeEvents']['nodes'][number];

const VIEWS = [
  ['', 'Needs attention'],
  ['dismissed', 'Dismissed'],
  ['all', 'All'],
] as const;

export function StripeEvents(): ReactNode {
  const [view] = useFilter('view');
  const status = view === 'all' ? null : view === 'dismissed' ? 'DISMISSED' : 'WAITING';
  const query = useData(StripeQuery, { status, ...usePage() }, POLLED);
  const settings = query.data?.stripeSettings;
  return (
    <DevelopersPage actions={settings && <ConnectionActions settings={settings} />}>
      <Loaded query={query}>
        {({ stripeSettings, stripeEvents }) => (
          <>
            <Connection settings={stripeSettings} />
            <Section title="Events from Stripe" actions={<ChoiceFilter name="view" label="View" options={VIEWS} />}>
              <PagedTable
                label="Stripe events"
                noun="event"
                page={{ ...stripeEvents, request: [StripeQuery, { status }, POLLED] }}
                linkTo={({ payment }) => (payment ? `/payments/${payment.id}` : undefined)}
                empty={
                  <Empty
                    title={
                      status === 'WAITING'
                        ? 'Nothing needs attention'
                        : status
                          ? 'Nothing is dismissed'
                          : 'No events yet'
                    }
                  >
                    Money that cannot be booked waits here.
                  </Empty>
                }
                columns={[
                  { header: 'Kind', cell: ({ kind }) => inWords(kind) },
                  { header: 'Stripe ID', isMinor: true, cell: ({ objectId }) => <code>{objectId}</code> },
                  { header: 'State', kind: 'text', cell: stateOf },
                  { header: 'When', isMinor: true, cell: ({ occurredAt }) => formatInstant(occurredAt) },
                  { header: 'Amount', kind: 'number', cell: ({ amount }) => amount && formatMoney(amount) },
                  { header: 'Actions', kind: 'actions', cell: (event) => <EventActions event={event} /> },
                ]}
              />
            </Section>
            <Checkouts hasApiKey={stripeSettings.hasApiKey} />
          </>
        )}
      </Loaded>
    </DevelopersPage>
  );
}

function stateOf({ kind, status, message, payment }: StripeEvent): string {
  if (status === 'DISMISSED' && message) return `Dismissed: ${message}`;
  if (status === 'BOOKED' && kind === 'PAYMENT' && payment?.reversedOn) return 'Booked, then reversed';
  return message ? inPlainWords({ message }) : inWords(status);
}

function EventActions({ event }: { event: StripeEvent }): ReactNode {
  const { id, kind, status, reason, objectId, amount, payment } = event;
  const size = amount ? ` of ${formatMoney(amount)}` : '';
  const about = { eventId: id, subject: `The ${inWords(kind).toLowerCase()} ${objectId}${size}` };
  const mayBeDuplicate = reason === 'POSSIBLE_DUPLICATE';
  const isUnbookedPayment = kind === 'PAYMENT' && (!payment || payment.reversedOn !== null);
  return (
    <Actions
      label={`Actions for ${objectId}`}
      actions={[
        {
          name: `link-${id}`,
          label: 'Same money: link it',
          isOffered: mayBeDuplicate,
          dialog: <DuplicateDialog {...about} isSameMoney />,
        },
        {
          name: `book-${id}`,
          label: 'More money: book it',
          isOffered: mayBeDuplicate,
          dialog: <DuplicateDialog {...about} isSameMoney={false} />,
        },
        {
          name: `assign-${id}`,
          label: 'Assign',
          isOffered: isUnbookedPayment && !mayBeDuplicate,
          dialog: <AssignDialog {...about} />,
        },
        {
          name: `dismiss-${id}`,
          label: 'Dismiss',
          isOffered: status === 'WAITING',
          dialog: <DismissDialog {...about} />,
        },
        {
          name: `restore-${id}`,
          label: 'Bring back',
          isOffered: status === 'DISMISSED',
          dialog: <RestoreDialog {...about} />,
        },
      ]}
    />
  );
}
