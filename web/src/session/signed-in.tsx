import { QueryClientProvider, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { newQueryClient } from '../api/query-client';
import { ApiError, type Credentials, request } from '../api/request';
import { CommandsProvider } from '../commands/commands-provider';
import { todayIn } from '../values/dates';
import { Waiting } from './gate';
import { fetchSessionFacts, type Role, type Session, SESSION_KEY, SessionContext } from './session';
import { useIdleLimit } from './use-idle-limit';

const RANK: Record<Role, number> = { READER: 0, WRITER: 1, ADMIN: 2 };

/** How soon an idle tab notices that its key or session has lapsed, if its socket does not tell it. */
const CHECK_MS = 60_000;

interface SignedInProps {
  credentials: Credentials;
  /** Absent for a key. */
  userId?: string;
  /** The server no longer accepts the credentials. */
  onRefused: (reason: string) => void;
  onSignOut: (reason?: string) => Promise<void> | void;
  children: ReactNode;
}

/** Everything that is fetched for a caller is cached in here, and so is gone when they are. */
export function SignedIn({ userId, onRefused, onSignOut, children, ...props }: SignedInProps): ReactNode {
  const [queries] = useState(newQueryClient);
  const [credentials] = useState(props.credentials);
  const signOut = async (reason?: string): Promise<void> => onSignOut(reason);
  // It is tried again at the next check.
  useIdleLimit(
    userId !== undefined,
    () => void signOut('You were signed out after an hour without use.').catch(() => undefined),
  );

  async function send<Data>(query: string, variables?: object): Promise<Data> {
    try {
      return await request<Data>(credentials, query, variables);
    } catch (error) {
      if (error instanceof ApiError && error.code === 'UNAUTHENTICATED') onRefused(error.message);
      throw error;
    }
  }

  const facts = useQuery(
    {
      queryKey: SESSION_KEY,
      queryFn: () => fetchSessionFacts(send, userId !== undefined),
      refetchInterval: CHECK_MS,
      refetchIntervalInBackground: true,
    },
    queries,
  );
  if (!facts.data) return <Waiting query={facts} />;

  const { caller, tenant } = facts.data;
  const session: Session = {
    ...facts.data,
    credentials,
    send,
    // A tab can stay open past midnight.
    get today() {
      return todayIn(tenant.timeZone);
    },
    can: (role) => RANK[caller.role] >= RANK[role],
    signOut: () => signOut(),
  };
  return (
    <QueryClientProvider client={queries}>
      <SessionContext value={session}>
        {/* A reader who is promoted gains the secret that keeps unanswered changes, and needs an outbox that has it. */}
        <CommandsProvider key={String(session.can('WRITER'))}>{children}</CommandsProvider>
      </SessionContext>
    </QueryClientProvider>
  );
}
