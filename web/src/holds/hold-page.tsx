import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { graphql, OutcomeFields } from '../api/graphql';
import { useData } from '../api/use-data';
import { FormDialog } from '../forms/form-dialog';
import { Entries } from '../ledger/entries';
import { MetadataSection } from '../ledger/metadata';
import { ReversedMark } from '../ledger/reversed-mark';
import { useSession } from '../session/session';
import { Actions } from '../ui/actions';
import { Facts } from '../ui/facts';
import { NotFound, Page, Section, WithAside } from '../ui/page';
import { Loaded } from '../ui/states';
import { formatInstant } from '../values/dates';
import { inWords } from '../values/words';
import { type Hold, HoldQuery, HOLDS_PATH } from './hold';
import { HoldBadge } from './hold-badge';

const ReleaseHold = graphql(
  `
    mutation ReleaseHold($key: String!, $input: ReleaseHoldInput!) {
      releaseHold(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

export function HoldPage(): ReactNode {
  const { id = '' } = useParams();
  return (
    <Loaded query={useData(HoldQuery, { id })}>
      {({ hold }) => (hold ? <HoldView hold={hold} /> : <NotFound noun="hold" />)}
    </Loaded>
  );
}

function HoldView({ hold }: { hold: Hold }): ReactNode {
  const { id, status, description, entries, transaction } = hold;
  const isOpen = status === 'OPEN';
  const actions = (
    <>
      <Actions
        actions={[
          { name: 'release', label: 'Release', button: 'plain', isOffered: isOpen, dialog: <ReleaseDialog id={id} /> },
        ]}
      />
      {useSession().can('WRITER') && isOpen && (
        <Link className="button primary" to="capture">
          Capture
        </Link>
      )}
    </>
  );
  return (
    <Page
      title="Hold"
      badge={<HoldBadge status={status} />}
      subtitle={description}
      parent={[HOLDS_PATH, 'Holds']}
      actions={actions}
    >
      <WithAside aside={<Details hold={hold} />}>
        {transaction && (
          <Section title="As captured">
            <Entries label="Captured entries" entries={transaction.entries} />
          </Section>
        )}
        <Section title="As held">
          <Entries label="Held entries" entries={entries} />
        </Section>
      </WithAside>
    </Page>
  );
}

function Details({ hold }: { hold: Hold }): ReactNode {
  const { status, placedAt, expiresAt, closedAt, externalId, transaction } = hold;
  const posted = transaction && (
    <>
      <Link to={`/ledger/journal/${transaction.id}`}>Transaction {transaction.sequence}</Link>{' '}
      <ReversedMark transaction={transaction} />
    </>
  );
  return (
    <>
      <Section title="Details">
        <Facts
          facts={[
            ['Placed', formatInstant(placedAt)],
            closedAt
              ? [inWords(status), formatInstant(closedAt)]
              : ['Expires', expiresAt ? formatInstant(expiresAt) : 'Never'],
            ['Posted as', posted],
            ['External ID', externalId],
          ]}
        />
      </Section>
      <MetadataSection metadata={hold.metadata} />
    </>
  );
}

function ReleaseDialog({ id }: { id: string }): ReactNode {
  return (
    <FormDialog
      id={`release-hold:${id}`}
      mutation={ReleaseHold}
      title="Release this hold"
      description="Its funds become available again, and nothing is posted. It cannot be captured afterwards."
      submit="Release hold"
      success="Hold released"
      toInput={() => ({ holdId: id })}
    />
  );
}
