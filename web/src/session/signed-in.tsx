import { QueryClient, QueryClientProvider, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { ApiError, request, withKey } from '../api/request';
import { CommandsProvider } from '../commands/commands-provider';
import { Loaded } from '../ui/states';
import { todayIn } from '../values/dates';
import { fetchSessionFacts, type Role, type Session, SESSION_KEY, SessionContext } from './session';

const RANK: Record<Role, number> = { READER: 0, WRITER: 1, ADMIN: 2 };

/** How soon an idle tab notices that its key has lapsed, if its socket does not tell it. */
const KEY_CHECK_MS = 60_000;

interface SignedInProps {
  apiKey: string;
  onSignOut: (reason?: string) => void;
  children: ReactNode;
}

/** Everything that is fetched with a key is cached in here, and so is gone when the key is. */
export function SignedIn({ apiKey, onSignOut, children }: SignedInProps): ReactNode {
  const [queries] = useState(newQueryClient);
  const [credentials] = useState(() => withKey(apiKey));

  async function send<Data>(query: string, variables?: object): Promise<Data> {
    try {
      return await request<Data>(credentials, query, variables);
    } catch (error) {
      if (error instanceof ApiError && error.code === 'UNAUTHENTICATED') onSignOut(error.message);
      throw error;
    }
  }

  const facts = useQuery(
    {
      queryKey: SESSION_KEY,
      queryFn: () => fetchSessionFacts(send),
      refetchInterval: KEY_CHECK_MS,
      refetchIntervalInBackground: true,
    },
    queries,
  );
  if (!facts.data) {
    return (
      <main className="gate">
        <Loaded query={facts}>{() => null}</Loaded>
      </main>
    );
  }

  const { viewer, tenant } = facts.data;
  const session: Session = {
    ...facts.data,
    credentials,
    send,
    // A tab can stay open past midnight.
    get today() {
      return todayIn(tenant.timeZone);
    },
    can: (role) => RANK[viewer.role] >= RANK[role],
    signOut: () => onSignOut(),
  };
  return (
    <QueryClientProvider client={queries}>
      <SessionContext value={session}>
        <CommandsProvider>{children}</CommandsProvider>
      </SessionContext>
    </QueryClientProvider>
  );
}

function newQueryClient(): QueryClient {
  // A browser that believes itself offline can still reach a server on this machine.
  const networkMode = 'always';
  return new QueryClient({
    defaultOptions: {
      queries: {
        networkMode,
        retry: (failures, error) => failures < 2 && error instanceof ApiError && error.retryable,
        retryDelay: (failures, error) =>
          Math.max(500 * 2 ** failures, error instanceof ApiError ? error.retryAfterMs : 0),
      },
      mutations: { networkMode },
    },
  });
}
