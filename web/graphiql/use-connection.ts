import type { Transport } from '@graphiql/toolkit';
import { useEffect, useMemo, useState } from 'react';
import { asPerson, keyIn, withKey } from '../src/api/request';
import { fetchVisitor } from '../src/session/auth-state';
import { noteInput } from '../src/session/use-idle-limit';
import { transportFor } from './transport';

export interface KeyStatus {
  state: 'missing' | 'checking' | 'accepted' | 'refused';
  message: string;
}

interface TenantReply {
  data?: { tenant: { name: string }; me: { email: string } | null } | null;
  errors?: { message: string }[];
}

const MISSING: KeyStatus = { state: 'missing', message: 'Paste an API key, or sign in to the dashboard and reload.' };
const CHECKING: KeyStatus = { state: 'checking', message: 'Checking…' };
/** Typing a key should not count as a flood of wrong ones. */
const TYPING_PAUSE_MS = 200;

/** Tries the key as it is entered, and gives a transport that carries it. With none, the dashboard's session serves. */
export function useConnection(enteredKey: string): { transport: Transport; status: KeyStatus } {
  const apiKey = keyIn(enteredKey);
  const userId = useSignedInUser();
  const hasCaller = Boolean(apiKey || userId);
  const personId = apiKey ? undefined : userId;
  const transport = useMemo(
    () => transportFor(personId ? asPerson(personId) : apiKey ? withKey(apiKey) : {}),
    [apiKey, personId],
  );
  const [checked, setChecked] = useState<{ transport: Transport; status: KeyStatus }>();

  useEffect(() => {
    if (!hasCaller) return;
    let isCurrent = true;
    const timer = setTimeout(() => {
      void check(transport).then((status) => {
        if (isCurrent) setChecked({ transport, status });
      });
    }, TYPING_PAUSE_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [hasCaller, transport]);

  if (!hasCaller) return { transport, status: MISSING };
  return checked?.transport === transport ? checked : { transport, status: CHECKING };
}

function useSignedInUser(): string | undefined {
  const [userId, setUserId] = useState<string>();
  useEffect(() => {
    // A key can still be pasted.
    fetchVisitor().then(
      (visitor) => setUserId(visitor.userId),
      () => undefined,
    );
  }, []);
  // Or a dashboard in another tab would end the session for want of use.
  useEffect(() => (userId ? noteInput() : undefined), [userId]);
  return userId;
}

async function check(transport: Transport): Promise<KeyStatus> {
  try {
    const response = await transport.send({ query: '{ tenant { name } me { email } }' });
    const { data, errors } = ('body' in response ? response.body : {}) as TenantReply;
    if (data)
      return { state: 'accepted', message: `Connected to ${data.tenant.name}${data.me ? ` as ${data.me.email}` : ''}` };
    return { state: 'refused', message: errors?.[0]?.message ?? 'The server did not accept this key.' };
  } catch {
    return { state: 'refused', message: 'The server cannot be reached.' };
  }
}
