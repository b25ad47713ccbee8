import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { graphql, PageFields } from '../api/graphql';
import { useData } from '../api/use-data';
import { useSession } from '../session/session';
import { SettingsFrame } from '../settings/settings-frame';
import { Actions } from '../ui/actions';
import { NOTHING } from '../ui/amount';
import { Section } from '../ui/page';
import { PagedTable } from '../ui/paged-table';
import { usePage } from '../ui/pager';
import { Badge, Empty, Loaded } from '../ui/states';
import type { Column } from '../ui/table';
import { formatInstant } from '../values/dates';
import { inWords } from '../values/words';
import { CodesRule } from './codes-rule';
import { InviteDialog } from './invite-dialog';
import { nameOf, type Person, PersonFields } from './person';
import { personActions } from './person-dialogs';

const People = graphql(
  `
    query People($first: Int, $after: String, $last: Int, $before: String) {
      users(first: $first, after: $after, last: $last, before: $before) {
        nodes {
          ...Person
        }
        totalCount
        pageInfo {
          ...Page
        }
      }
      tenant {
        requiresCodes
      }
    }
  `,
  [PersonFields, PageFields],
);

const COLUMNS: Column<Person>[] = [
  {
    header: 'Person',
    kind: 'text',
    cell: ({ id, name, email }) => (
      <div className="address">
        <Link to={`/audit-log?who=${id}`} title="See what they did">
          {name ?? email}
        </Link>
        {name && <div className="muted">{email}</div>}
      </div>
    ),
    detail: ({ role }) => inWords(role),
  },
  { header: 'Role', isMinor: true, cell: ({ role }) => inWords(role) },
  { header: 'Status', cell: (person) => <Status {...person} /> },
  {
    header: 'Codes',
    isMinor: true,
    cell: ({ status, hasCodes }) => (status === 'ACTIVE' ? (hasCodes ? 'On' : 'Off') : NOTHING),
  },
  {
    header: 'Last signed in',
    isMinor: true,
    cell: ({ lastSignedInAt }) => (lastSignedInAt ? formatInstant(lastSignedInAt) : NOTHING),
  },
  { header: 'Actions', kind: 'actions', cell: (person) => <PersonMenu person={person} /> },
];

export function PeoplePage(): ReactNode {
  const invite = (
    <Actions
      actions={[
        { name: 'invite', label: 'Invite someone', role: 'ADMIN', button: 'primary', dialog: <InviteDialog /> },
      ]}
    />
  );
  return (
    <SettingsFrame>
      <Loaded query={useData(People, usePage(), { keepPrevious: true })}>
        {({ users, tenant }) => (
          <div className="stack">
            <Section title="People" actions={invite}>
              <PagedTable
                label="People"
                noun={['person', 'people']}
                page={users}
                columns={COLUMNS}
                empty={
                  <Empty title="Nobody is invited yet">Begin with yourself, so that the audit log can name you.</Empty>
                }
              />
            </Section>
            <CodesRule isRequired={tenant.requiresCodes} />
          </div>
        )}
      </Loaded>
    </SettingsFrame>
  );
}

function Status({ status, invitationExpiresAt }: Person): ReactNode {
  if (status !== 'INVITED') return <Badge tone={status === 'ACTIVE' ? 'good' : 'neutral'}>{inWords(status)}</Badge>;
  const isLive = invitationExpiresAt !== null && Date.parse(invitationExpiresAt) > Date.now();
  return isLive ? <Badge tone="info">Invited</Badge> : <Badge tone="warning">Link expired</Badge>;
}

function PersonMenu({ person }: { person: Person }): ReactNode {
  const isMe = useSession().me?.id === person.id;
  return <Actions label={`Actions for ${nameOf(person)}`} actions={personActions(person, isMe)} />;
}
