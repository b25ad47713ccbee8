import type { ResultOf } from 'gql.tada';
import type { ReactNode } from 'react';
import { graphql, OutcomeFields } from '../api/graphql';
import { useData } from '../api/use-data';
import { FormDialog } from '../forms/form-dialog';
import { Actions } from '../ui/actions';
import { Facts } from '../ui/facts';
import { Section } from '../ui/page';
import { Callout, Loaded } from '../ui/states';
import { formatDay, formatInstant } from '../values/dates';

const RateFeed = graphql(`
  query RateFeed {
    exchangeRateFeed {
      isAvailable
      isEnabled
      nextFetchAt
      lastFetch {
        at
        error
        latestOn
      }
    }
  }
`);

const ConfigureRateFeed = graphql(
  `
    mutation ConfigureRateFeed($key: String!, $input: ConfigureExchangeRateFeedInput!) {
      configureExchangeRateFeed(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

type Feed = ResultOf<typeof RateFeed>['exchangeRateFeed'];

/** A fetch that fails, or brings nothing new, makes no event. */
const POLL_MS = 5_000;

export function DailyFetch(): ReactNode {
  const query = useData(
    RateFeed,
    {},
    { refetchInterval: ({ state }) => (state.data?.exchangeRateFeed.isEnabled ? POLL_MS : false) },
  );
  return <Loaded query={query}>{({ exchangeRateFeed }) => <FeedState {...exchangeRateFeed} />}</Loaded>;
}

function FeedState({ isAvailable, isEnabled, nextFetchAt, lastFetch }: Feed): ReactNode {
  const actions = (
    <Actions
      actions={[
        {
          name: 'fetch-on',
          label: 'Turn on',
          role: 'ADMIN',
          button: 'plain',
          isOffered: isAvailable && !isEnabled,
          dialog: <FeedDialog isEnabled />,
        },
        {
          name: 'fetch-off',
          label: 'Turn off',
          role: 'ADMIN',
          button: 'plain',
          isOffered: isEnabled,
          dialog: <FeedDialog isEnabled={false} />,
        },
      ]}
    />
  );
  return (
    <Section title="Daily fetch" actions={actions}>
      {isEnabled && lastFetch?.error && (
        <Callout tone="bad">The last fetch failed, and is tried again each hour. {lastFetch.error}</Callout>
      )}
      {isAvailable ? (
        <Facts
          facts={[
            ['Status', isEnabled ? 'On' : 'Off'],
            ['Last fetch', lastFetch && formatInstant(lastFetch.at)],
            ['Latest rates', lastFetch?.latestOn && formatDay(lastFetch.latestOn)],
            ['Next fetch', nextFetchAt && formatInstant(nextFetchAt)],
          ]}
        />
      ) : (
        <p className="muted">Nothing is fetched, because this server's operator has not set a source for rates.</p>
      )}
    </Section>
  );
}

function FeedDialog({ isEnabled }: { isEnabled: boolean }): ReactNode {
  const state = isEnabled ? 'on' : 'off';
  return (
    <FormDialog
      id={`rate-feed-${state}`}
      mutation={ConfigureRateFeed}
      title={`Turn the daily fetch ${state}`}
      description={
        isEnabled
          ? "The ECB's rates are fetched now, and then every day. They never replace a rate that was entered by hand."
          : 'The rates stay. After 35 days the last ones no longer apply, and new ones must be entered or imported.'
      }
      submit={`Turn ${state}`}
      success={`The daily fetch is ${state}`}
      toInput={() => ({ isEnabled })}
    />
  );
}
