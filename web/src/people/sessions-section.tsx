import type { ReactNode } from 'react';
import { graphql } from '../api/graphql';
import { useData } from '../api/use-data';
import { PasswordField } from '../forms/credential-fields';
import { useSession } from '../session/session';
import { Actions } from '../ui/actions';
import { Section } from '../ui/page';
import { Badge, Loaded } from '../ui/states';
import { Table } from '../ui/table';
import { formatInstant } from '../values/dates';
import { AccountDialog } from './account-dialog';

const MySessions = graphql(`
  query MySessions {
    me {
      sessions {
        id
        createdAt
        lastUsedAt
        ipAddress
        userAgent
        isCurrent
      }
    }
  }
`);

// Each names those after it too, so the order matters.
const BROWSERS = { Edge: /Edg/, Opera: /OPR/, Firefox: /Firefox|FxiOS/, Chrome: /Chrome|CriOS/, Safari: /Safari/ };
const SYSTEMS = { Android: /Android/, iOS: /iPhone|iPad/, Windows: /Windows/, macOS: /Macintosh/, Linux: /Linux/ };

export function SessionsSection(): ReactNode {
  const query = useData(MySessions, {});
  const sessions = query.data?.me?.sessions ?? [];
  const endOthers = <EndDialog title="End other sessions" description="You stay signed in only in this browser." />;
  return (
    <Section
      title="Sessions"
      isCard
      actions={
        <Actions
          actions={[
            {
              name: 'end-others',
              label: 'End other sessions',
              role: 'READER',
              button: 'plain',
              isOffered: sessions.length > 1,
              dialog: endOthers,
            },
          ]}
        />
      }
    >
      <Loaded query={query}>
        {() => (
          <Table
            label="Sessions"
            rows={sessions}
            columns={[
              {
                header: 'Browser',
                kind: 'text',
                cell: ({ userAgent, ipAddress }) => (
                  <>
                    {browserOf(userAgent)}
                    <div className="muted address">{ipAddress}</div>
                  </>
                ),
                detail: ({ lastUsedAt }) => formatInstant(lastUsedAt),
              },
              { header: 'Signed in', isMinor: true, cell: ({ createdAt }) => formatInstant(createdAt) },
              { header: 'Last used', isMinor: true, cell: ({ lastUsedAt }) => formatInstant(lastUsedAt) },
              {
                header: 'Actions',
                kind: 'actions',
                cell: ({ id, userAgent, isCurrent }) => {
                  if (isCurrent) return <Badge tone="good">This one</Badge>;
                  const dialog = (
                    <EndDialog
                      title="End session"
                      description={`This signs out ${browserOf(userAgent)}.`}
                      sessionId={id}
                    />
                  );
                  return (
                    <Actions actions={[{ name: `end-${id}`, label: 'End', role: 'READER', button: 'plain', dialog }]} />
                  );
                },
              },
            ]}
          />
        )}
      </Loaded>
    </Section>
  );
}

function EndDialog({ sessionId, ...words }: { title: string; description: string; sessionId?: string }): ReactNode {
  const { me } = useSession();
  return (
    <AccountDialog
      {...words}
      submit={words.title}
      route="end-sessions"
      initial={sessionId ? { sessionId } : {}}
      isDangerous
    >
      {me?.hasPassword && <PasswordField />}
    </AccountDialog>
  );
}

function browserOf(userAgent: string | null): string {
  const [browser, system] = [BROWSERS, SYSTEMS].map(
    (patterns) => Object.entries(patterns).find(([, pattern]) => pattern.test(userAgent ?? ''))?.[0],
  );
  return `${browser ?? 'Unknown browser'}${system ? ` on ${system}` : ''}`;
}
