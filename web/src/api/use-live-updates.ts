import { useQueryClient } from '@tanstack/react-query';
import { print } from 'graphql';
import { createClient } from 'graphql-ws';
import { useEffect, useState } from 'react';
import { SESSION_KEY, useSession } from '../session/session';
import { graphql } from './graphql';

const Changes = graphql(`
  subscription Changes {
    events {
      cursor
    }
  }
`);

/** Busy books have thousands of events a second, and each refresh costs quota. */
const PAUSE_MS = 2_000;
const RESTART_MS = 3_000;

/** Refreshes what is on screen when anyone changes the books. Says whether it is connected. */
export function useLiveUpdates(): boolean {
  const { credentials } = useSession();
  const queries = useQueryClient();
  const [isLive, setIsLive] = useState(false);

  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    function refreshSoon(): void {
      timer ??= setTimeout(() => {
        timer = undefined;
        void queries.invalidateQueries(undefined, { cancelRefetch: false });
      }, PAUSE_MS);
    }
    const client = createClient({
      url: `${location.origin.replace(/^http/, 'ws')}/graphql`,
      connectionParams: credentials,
      retryAttempts: Infinity,
      shouldRetry: () => true,
      retryWait: (retries) => new Promise((resolve) => setTimeout(resolve, Math.min(2 ** retries, 30) * 1_000)),
      on: {
        // Whatever happened while the socket was down was not announced.
        connected: (_socket, _payload, wasRetry) => {
          setIsLive(true);
          if (wasRetry) refreshSoon();
        },
        // The server closes the sockets of a key or a session that has ended. Asking with it signs out.
        closed: () => {
          setIsLive(false);
          void queries.invalidateQueries({ queryKey: SESSION_KEY }, { cancelRefetch: false });
        },
      },
    });
    let restart: ReturnType<typeof setTimeout> | undefined;
    let isWanted = true;
    // The server may end the subscription before the socket, as when a session is renewed or its role changes.
    function stopped(): void {
      if (!isWanted) return;
      setIsLive(false);
      restart = setTimeout(() => {
        unsubscribe = subscribe();
        refreshSoon();
      }, RESTART_MS);
    }
    const subscribe = (): (() => void) =>
      client.subscribe({ query: print(Changes) }, { next: refreshSoon, error: stopped, complete: stopped });
    let unsubscribe = subscribe();
    return () => {
      isWanted = false;
      unsubscribe();
      clearTimeout(timer);
      clearTimeout(restart);
    };
  }, [credentials, queries]);

  return isLive;
}
