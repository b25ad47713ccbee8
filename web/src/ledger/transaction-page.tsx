import { Fragment, type ReactNode } from 'react';
import { Link, useNavigate, useParams } from 'react-router';
import { graphql, OutcomeFields } from '../api/graphql';
import { useData } from '../api/use-data';
import { DateField, TextField } from '../forms/fields';
import { FormDialog } from '../forms/form-dialog';
import { useSession } from '../session/session';
import { Actions } from '../ui/actions';
import { Facts } from '../ui/facts';
import { NotFound, Page, Section, WithAside } from '../ui/page';
import { Loaded } from '../ui/states';
import { formatDay, formatInstant } from '../values/dates';
import { Entries, TransactionFields } from './entries';
import { MetadataSection } from './metadata';
import { useFirstOpenDay } from './open-day';
import { ReversedMark } from './reversed-mark';

const TransactionQuery = graphql(
  `
    query Transaction($id: ID!) {
      node(id: $id) {
        __typename
        ... on LedgerTransaction {
          ...Transaction
          sequence
          idempotencyKey
          hash
          isClosing
          externalId
          metadata
          hold {
            id
            description
          }
          invoices(first: 250) {
            nodes {
              id
              label: number
            }
            pageInfo {
              hasNextPage
            }
          }
          payments {
            nodes {
              id
              label: externalId
            }
            pageInfo {
              hasNextPage
            }
          }
          reversedBy {
            id
            description
            effectiveOn
          }
          reverses {
            id
            description
          }
        }
      }
    }
  `,
  [TransactionFields],
);

const ReverseTransaction = graphql(
  `
    mutation ReverseTransaction($key: String!, $input: ReverseTransactionInput!) {
      reverseTransaction(idempotencyKey: $key, input: $input) {
        ...Outcome
        transaction {
          id
        }
      }
    }
  `,
  [OutcomeFields],
);

/** Other transactions are undone through their invoice or payment. */
const MANUAL_KEY_PREFIX = 'MANUAL_ENTRY_';

export function TransactionPage(): ReactNode {
  const { id = '' } = useParams();
  return (
    <Loaded query={useData(TransactionQuery, { id })}>
      {({ node }) => {
        if (node?.__typename !== 'LedgerTransaction') return <NotFound noun="transaction" />;
        const { description, reverses, reversedBy, hold, idempotencyKey } = node;
        const isOffered = idempotencyKey.startsWith(MANUAL_KEY_PREFIX) && !reversedBy;
        const details = (
          <>
            <Section title="Details">
              <Facts
                facts={[
                  ['Invoice', linksTo('/invoices', node.invoices)],
                  ['Payment', linksTo('/payments', node.payments)],
                  ['Hold', hold && <Link to={`/ledger/holds/${hold.id}`}>{hold.description}</Link>],
                  ['External ID', node.externalId],
                  ['Booked for', formatDay(node.effectiveOn)],
                  ['Closing entry', node.isClosing ? 'Income statements leave it out' : null],
                  ['Recorded', formatInstant(node.recordedAt)],
                  ['Reverses', reverses && <Link to={`/ledger/journal/${reverses.id}`}>{reverses.description}</Link>],
                  ['Reversed on', reversedBy && formatDay(reversedBy.effectiveOn)],
                  [
                    'Reversed by',
                    reversedBy && <Link to={`/ledger/journal/${reversedBy.id}`}>{reversedBy.description}</Link>,
                  ],
                  ['Ledger key', <code>{idempotencyKey}</code>],
                  ['Hash', <code>{node.hash}</code>],
                ]}
              />
            </Section>
            <MetadataSection metadata={node.metadata} findsTransactions />
          </>
        );
        return (
          <Page
            title={`Transaction ${node.sequence}`}
            badge={<ReversedMark transaction={node} />}
            subtitle={description}
            parent={['/ledger/journal', 'Journal']}
            actions={
              <Actions
                actions={[
                  {
                    name: 'reverse',
                    label: 'Reverse',
                    button: 'plain',
                    isOffered,
                    dialog: (
                      <ReverseDialog transactionId={id} closedOn={node.isClosing ? node.effectiveOn : undefined} />
                    ),
                  },
                ]}
              />
            }
          >
            <WithAside aside={details}>
              <Section title="Entries">
                <Entries label="Entries" entries={node.entries} />
              </Section>
            </WithAside>
          </Page>
        );
      }}
    </Loaded>
  );
}

interface Subjects {
  nodes: { id: string; label: string | null }[];
  pageInfo: { hasNextPage: boolean };
}

function linksTo(section: string, { nodes, pageInfo }: Subjects): ReactNode {
  if (nodes.length === 0) return null;
  return (
    <>
      {nodes.map(({ id, label }, index) => (
        <Fragment key={id}>
          {index > 0 && ', '}
          <Link to={`${section}/${id}`}>{label ?? 'View'}</Link>
        </Fragment>
      ))}
      {pageInfo.hasNextPage && ' and more'}
    </>
  );
}

/** `closedOn` is the day of a closing entry. Undone on that day, it can be made again for it. */
function ReverseDialog({ transactionId, closedOn }: { transactionId: string; closedOn?: string }): ReactNode {
  const { today } = useSession();
  const firstOpenDay = useFirstOpenDay();
  const navigate = useNavigate();
  return (
    <FormDialog
      id={`reverse-transaction:${transactionId}`}
      mutation={ReverseTransaction}
      title="Reverse this journal entry"
      description="A posting never changes. Its mirror image is posted instead."
      submit="Post reversal"
      success="Reversal posted"
      initial={{ effectiveOn: closedOn ? firstOpenDay(closedOn) : today }}
      toInput={(read) => ({ transactionId, effectiveOn: read.text('effectiveOn'), reason: read.optional('reason') })}
      onDone={({ transaction }) => void navigate(`/ledger/journal/${transaction?.id ?? ''}`, { replace: true })}
    >
      <DateField name="effectiveOn" label="Date" />
      <TextField name="reason" label="Reason" isOptional />
    </FormDialog>
  );
}
