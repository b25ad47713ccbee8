import type { ResultOf } from 'gql.tada';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { DevelopersPage, POLLED } from '../access/developers-page';
import { graphql, MoneyFields } from '../api/graphql';
import { useData } from '../api/use-data';
import { inPlainWords } from '../api/wording';
import { Actions } from '../ui/actions';
import { Facts } from '../ui/facts';
import { Section } from '../ui/page';
import { Badge, Callout, Empty, Loaded } from '../ui/states';
import { Table } from '../ui/table';
import { formatDay, formatInstant } from '../values/dates';
import { formatMoney, isZero } from '../values/money';
import { BalanceTransactions } from './balance-transactions';
import { FetchDialog, StartDialog } from './payout-dialogs';

const PayoutsQuery = graphql(
  `
    query StripePayouts {
      stripeSettings {
        hasApiKey
      }
      stripePayouts {
        startsOn
        isPaused
        isFetching
        fetchedAt
        failure
      }
      stripeBalances {
        currency
        atStripe {
          ...Money
        }
        bookedSince {
          ...Money
        }
        inLedger {
          ...Money
        }
        notBooked {
          ...Money
        }
        difference {
          ...Money
        }
        feesPostedByHand {
          id
          description
          effectiveOn
        }
      }
    }
  `,
  [MoneyFields],
);

type Data = ResultOf<typeof PayoutsQuery>;

export function StripePayouts(): ReactNode {
  const query = useData(PayoutsQuery, {}, POLLED);
  return (
    <DevelopersPage actions={query.data && <PageActions {...query.data} />}>
      <Loaded query={query}>
        {({ stripeSettings: { hasApiKey }, stripePayouts: state, stripeBalances }) => (
          <>
            {!hasApiKey && (
              <Callout tone="info">
                Fees and payouts are fetched with Stripe's API key. <Link to="/developers/stripe">Save one</Link> first.
              </Callout>
            )}
            {state.failure && <Callout tone="warning">{inPlainWords({ message: state.failure })}</Callout>}
            {state.startsOn ? (
              <>
                <Facts
                  facts={[
                    ['Fetching', <StateBadge {...state} />],
                    ['Booked from', formatDay(state.startsOn)],
                    ['Last fetched', state.fetchedAt ? formatInstant(state.fetchedAt) : 'Not yet'],
                  ]}
                />
                {stripeBalances.length > 0 && <Balances balances={stripeBalances} />}
                <BalanceTransactions />
              </>
            ) : (
              <Empty title="Fees and payouts are not booked">
                Choose a first day, and Stripe's clearing account follows Stripe's balance from then on.
              </Empty>
            )}
          </>
        )}
      </Loaded>
    </DevelopersPage>
  );
}

function PageActions({ stripeSettings: { hasApiKey }, stripePayouts: { startsOn, isPaused } }: Data): ReactNode {
  return (
    <Actions
      actions={[
        {
          name: 'fetch',
          label: 'Fetch now',
          button: 'plain',
          isOffered: startsOn !== null && !isPaused,
          dialog: <FetchDialog />,
        },
        {
          name: 'start',
          label: startsOn ? 'Change or pause' : 'Start booking',
          button: startsOn ? 'plain' : 'primary',
          isOffered: hasApiKey || startsOn !== null,
          dialog: <StartDialog startsOn={startsOn} isPaused={isPaused} />,
        },
      ]}
    />
  );
}

function StateBadge({ isPaused, isFetching, failure }: Data['stripePayouts']): ReactNode {
  if (isPaused) return <Badge>Paused</Badge>;
  if (failure) return <Badge tone="warning">Failing</Badge>;
  return isFetching ? <Badge tone="info">Under way</Badge> : <Badge tone="good">Every hour</Badge>;
}

function Balances({ balances }: { balances: Data['stripeBalances'] }): ReactNode {
  const byHand = balances.flatMap(({ feesPostedByHand }) => feesPostedByHand);
  return (
    <Section title="Balance">
      <Table
        label="Stripe's balance and the ledger's"
        rows={balances}
        columns={[
          { header: 'Currency', kind: 'text', isMinor: true, cell: ({ currency }) => currency },
          { header: 'At Stripe', kind: 'number', cell: ({ atStripe }) => formatMoney(atStripe) },
          {
            header: 'Booked since',
            kind: 'number',
            isMinor: true,
            isHidden: balances.every(({ bookedSince }) => isZero(bookedSince)),
            cell: ({ bookedSince }) => formatMoney(bookedSince),
          },
          {
            header: 'In the ledger',
            kind: 'number',
            cell: ({ inLedger }) => formatMoney(inLedger),
            detail: ({ notBooked }) => !isZero(notBooked) && `${formatMoney(notBooked)} waits`,
          },
          { header: 'Waiting', kind: 'number', isMinor: true, cell: ({ notBooked }) => formatMoney(notBooked) },
          {
            header: 'Unexplained',
            kind: 'number',
            cell: ({ difference }) =>
              isZero(difference) ? (
                <Badge tone="good">None</Badge>
              ) : (
                <Badge tone="warning">{formatMoney(difference)}</Badge>
              ),
          },
        ]}
      />
      {byHand.map(({ id, description, effectiveOn }, index) => (
        <Callout key={index} tone="warning">
          <Link to={`/ledger/journal/${id}`}>{description}</Link> was posted by hand on {formatDay(effectiveOn)}. If it
          is for fees that were also booked from Stripe, they count twice: reverse it.
        </Callout>
      ))}
      {byHand.length === 0 && balances.some(({ difference }) => !isZero(difference)) && (
        <Callout tone="info">
          A difference that is still there after another fetch usually comes from before the first day, or from
          something that was also posted by hand. Correct it with a journal entry.
        </Callout>
      )}
    </Section>
  );
}
