import type { ResultOf } from 'gql.tada';
import type { ReactNode } from 'react';
import { graphql, PageFields } from '../api/graphql';
import { useData } from '../api/use-data';
import { useSession } from '../session/session';
import { Actions } from '../ui/actions';
import { NOTHING } from '../ui/amount';
import { PagedTable } from '../ui/paged-table';
import { usePage } from '../ui/pager';
import { Badge, Empty, Loaded } from '../ui/states';
import { type Column, Table } from '../ui/table';
import { formatInstant } from '../values/dates';
import { inWords } from '../values/words';
import { NewKeyDialog, RevokeKeyDialog } from './api-key-dialogs';
import { DevelopersPage, POLLED } from './developers-page';

const KeyFields = graphql(`
  fragment Key on ApiKey {
    id
    name
    prefix
    role
    requestsPerMinute
    requestsRemaining
    lastUsedAt
    expiresAt
    revokedAt
    customer {
      name
    }
  }
`);

const AllKeys = graphql(
  `
    query AllKeys($first: Int, $after: String, $last: Int, $before: String) {
      apiKeys(first: $first, after: $after, last: $last, before: $before) {
        nodes {
          ...Key
        }
        totalCount
        pageInfo {
          ...Page
        }
      }
    }
  `,
  [KeyFields, PageFields],
);

const OwnKey = graphql(
  `
    query OwnKey {
      viewer {
        ...Key
      }
    }
  `,
  [KeyFields],
);

type Key = ResultOf<typeof KeyFields>;

const COLUMNS: Column<Key>[] = [
  { header: 'Name', kind: 'text', cell: (key) => <NameAndExpiry apiKey={key} /> },
  { header: 'Key', isMinor: true, cell: ({ prefix }) => <code>{prefix}…</code> },
  { header: 'Role', cell: ({ role, customer }) => inWords(role) + (customer ? ` for ${customer.name}` : '') },
  { header: 'Requests left', cell: (key) => <Quota apiKey={key} /> },
  { header: 'Last used', isMinor: true, cell: ({ lastUsedAt }) => (lastUsedAt ? formatInstant(lastUsedAt) : NOTHING) },
  {
    header: 'Actions',
    kind: 'actions',
    cell: (key) => (
      <Actions
        label={`Actions for ${key.name}`}
        actions={[
          {
            name: `revoke-${key.id}`,
            label: 'Revoke',
            role: 'ADMIN',
            isOffered: !key.revokedAt,
            dialog: <RevokeKeyDialog apiKey={key} />,
          },
        ]}
      />
    ),
  },
];

export function ApiKeys(): ReactNode {
  const { can, me } = useSession();
  return (
    <DevelopersPage
      actions={
        <Actions
          actions={[{ name: 'new', label: 'New key', role: 'ADMIN', button: 'primary', dialog: <NewKeyDialog /> }]}
        />
      }
    >
      {can('ADMIN') ? <EveryKey /> : me ? <Empty title="Only an admin can see and make API keys" /> : <OnlyOwnKey />}
    </DevelopersPage>
  );
}

function EveryKey(): ReactNode {
  return (
    <Loaded query={useData(AllKeys, usePage(), POLLED)}>
      {({ apiKeys }) => <PagedTable label="API keys" noun="key" page={apiKeys} columns={COLUMNS} />}
    </Loaded>
  );
}

function OnlyOwnKey(): ReactNode {
  return (
    <Loaded query={useData(OwnKey, {}, POLLED)}>
      {({ viewer }) => <Table label="Your API key" rows={[viewer]} columns={COLUMNS} />}
    </Loaded>
  );
}

function hasExpired({ expiresAt }: Key): boolean {
  return expiresAt !== null && Date.parse(expiresAt) <= Date.now();
}

function NameAndExpiry({ apiKey }: { apiKey: Key }): ReactNode {
  const { name, expiresAt, revokedAt } = apiKey;
  return (
    <>
      {name}
      {expiresAt && !revokedAt && (
        <div className="muted">
          {hasExpired(apiKey) ? 'Ended' : 'Expires'} {formatInstant(expiresAt)}
        </div>
      )}
    </>
  );
}

function Quota({ apiKey }: { apiKey: Key }): ReactNode {
  const { name, revokedAt, requestsRemaining, requestsPerMinute } = apiKey;
  if (revokedAt) return <Badge>Revoked</Badge>;
  if (hasExpired(apiKey)) return <Badge>Expired</Badge>;
  return (
    <div className="quota">
      <meter aria-label={`Quota of ${name}`} value={requestsRemaining ?? 0} max={requestsPerMinute} />
      {requestsRemaining?.toLocaleString()}{' '}
      <span className="muted">of {requestsPerMinute.toLocaleString()} a minute</span>
    </div>
  );
}
