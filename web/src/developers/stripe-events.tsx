import type { ReactNode } from 'react';
import { graphql, MoneyFields, PageFields } from '../api/graphql';
import { useData } from '../api/use-data';
import { Actions } from '../ui/actions';
import { Facts } from '../ui/facts';
import { ChoiceFilter, useFilter } from '../ui/filters';
import { Section } from '../ui/page';
import { PagedTable } from '../ui/paged-table';
import { usePage } from '../ui/pager';
import { Badge, Empty, Loaded } from '../ui/states';
import { formatInstant } from '../values/dates';
import { formatMoney } from '../values/money';
import { inWords } from '../values/words';
import { DevelopersPage, POLLED } from './developers-page';
import { AssignDialog, ConnectDialog, DismissDialog } from './stripe-dialogs';

const StripeQuery = graphql(
  `
    query Stripe($status: StripeEventStatus, $first: Int!, $after: String) {
      stripeSettings {
        configured
        livemode
        webhookUrl
      }
      stripeEvents(status: $status, first: $first, after: $after) {
        nodes {
          id
          kind
          status
          message
          objectId
          occurredAt
          amount {
            ...Money
          }
          payment {
            id
          }
        }
        pageInfo {
          ...Page
        }
      }
    }
  `,
  [MoneyFields, PageFields],
);

const VIEWS = [
  ['', 'Needs attention'],
  ['all', 'All'],
] as const;

export function StripeEvents(): ReactNode {
  const [view] = useFilter('view');
  const query = useData(StripeQuery, { status: view === 'all' ? null : 'WAITING', ...usePage() }, POLLED);
  const connect = query.data?.stripeSettings.configured ? 'Change secret' : 'Connect Stripe';
  return (
    <DevelopersPage
      actions={
        <Actions actions={[{ name: 'connect', label: connect, button: 'primary', dialog: <ConnectDialog /> }]} />
      }
    >
      <Loaded query={query}>
        {({ stripeSettings: { configured, livemode, webhookUrl }, stripeEvents }) => (
          <>
            <Facts
              facts={[
                [
                  'Connection',
                  configured ? (
                    <Badge tone="good">{livemode ? 'Live mode' : 'Test mode'}</Badge>
                  ) : (
                    <Badge>Not connected</Badge>
                  ),
                ],
                ['URL to give Stripe', <code>{webhookUrl}</code>],
              ]}
            />
            <Section title="Events from Stripe" actions={<ChoiceFilter name="view" label="View" options={VIEWS} />}>
              <PagedTable
                label="Stripe events"
                page={stripeEvents}
                linkTo={({ payment }) => (payment ? `/payments/${payment.id}` : undefined)}
                empty={
                  <Empty title={view ? 'No events yet' : 'Nothing needs attention'}>
                    Money that cannot be booked waits here.
                  </Empty>
                }
                columns={[
                  { header: 'Kind', cell: ({ kind }) => inWords(kind) },
                  { header: 'Stripe ID', isMinor: true, cell: ({ objectId }) => <code>{objectId}</code> },
                  {
                    header: 'State',
                    kind: 'text',
                    cell: ({ status, message }) => (status === 'WAITING' ? message : inWords(status)),
                  },
                  { header: 'When', isMinor: true, cell: ({ occurredAt }) => formatInstant(occurredAt) },
                  { header: 'Amount', kind: 'number', cell: ({ amount }) => amount && formatMoney(amount) },
                  {
                    header: 'Actions',
                    kind: 'actions',
                    cell: ({ id, kind, status, objectId }) => (
                      <Actions
                        label={`Actions for ${objectId}`}
                        actions={[
                          {
                            name: `assign-${id}`,
                            label: 'Assign',
                            isOffered: status === 'WAITING' && kind === 'PAYMENT',
                            dialog: <AssignDialog eventId={id} />,
                          },
                          {
                            name: `dismiss-${id}`,
                            label: 'Dismiss',
                            isOffered: status === 'WAITING',
                            dialog: <DismissDialog eventId={id} />,
                          },
                        ]}
                      />
                    ),
                  },
                ]}
              />
            </Section>
          </>
        )}
      </Loaded>
    </DevelopersPage>
  );
}
