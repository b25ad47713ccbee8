import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { ApiError, asPerson, requestAuth, withKey } from '../api/request';
import { forgetAllUnsent } from '../forms/unsent';
import { fetchVisitor } from './auth-state';
import { ForcedEnrolment } from './enrolment';
import { Waiting } from './gate';
import { KeySignIn } from './key-sign-in';
import { SignIn } from './sign-in';
import { SignedIn } from './signed-in';
import { claimTab, findApiKey, forgetApiKey, keepApiKey } from './tab-storage';

const SESSION_ENDED = 'Your session has ended. Sign in again.';

/** Shows its children to a tab that has an API key, or else to the person whose cookie the browser has. */
export function SessionGate({ children }: { children: ReactNode }): ReactNode {
  const [apiKey, setApiKey] = useState(findApiKey);
  const [usesKey, setUsesKey] = useState(apiKey !== null);
  const [reason, setReason] = useState<string>();

  function signIn(key: string): void {
    keepApiKey(key);
    setApiKey(key);
  }

  function signOut(why?: string): void {
    forgetApiKey();
    forgetAllUnsent();
    setApiKey(null);
    setReason(why);
  }

  if (!usesKey) return <PersonGate onWantKey={() => setUsesKey(true)}>{children}</PersonGate>;
  if (!apiKey) return <KeySignIn reason={reason} onSignIn={signIn} onWantEmail={() => setUsesKey(false)} />;
  return (
    <SignedIn credentials={withKey(apiKey)} onRefused={signOut} onSignOut={signOut}>
      {children}
    </SignedIn>
  );
}

function PersonGate({ onWantKey, children }: { onWantKey: () => void; children: ReactNode }): ReactNode {
  const [reason, setReason] = useState<string>();
  const visitor = useQuery({
    queryKey: ['visitor'],
    async queryFn() {
      const found = await fetchVisitor();
      if (found.userId) {
        claimTab(found.userId);
        setReason(undefined);
      } else {
        forgetAllUnsent();
      }
      return found;
    },
    // Only when it is asked for, so that no step of setting up codes is taken from under its user.
    staleTime: Infinity,
    // Another tab may have signed in.
    refetchOnWindowFocus: ({ state }) => state.data?.signedIn === false && 'always',
    gcTime: 0,
  });

  async function enter(): Promise<void> {
    await visitor.refetch({ throwOnError: true });
  }

  async function signOut(why = ''): Promise<void> {
    // First, so that the requests which this cuts off do not give a reason of their own.
    setReason(why);
    await requestAuth('sign-out', {});
    await visitor.refetch({ throwOnError: true });
  }

  /** The cookie may only have been renewed meanwhile, so the books stay until the server says who is there. */
  function onRefused(message: string): never {
    setReason((given) => given ?? SESSION_ENDED);
    void visitor.refetch({ cancelRefetch: false });
    // A change that was refused for this alone is still wanted, and waits for the next session.
    throw new ApiError(message, 'UNAUTHENTICATED', true);
  }

  if (!visitor.data) return <Waiting query={visitor} />;
  const { userId, mustEnrol, codes, provider } = visitor.data;
  if (mustEnrol && codes) return <ForcedEnrolment codes={codes} onDone={enter} onSignOut={signOut} />;
  if (!userId) return <SignIn provider={provider} reason={reason} onSignIn={enter} onWantKey={onWantKey} />;
  return (
    <SignedIn key={userId} userId={userId} credentials={asPerson(userId)} onRefused={onRefused} onSignOut={signOut}>
      {children}
    </SignedIn>
  );
}
