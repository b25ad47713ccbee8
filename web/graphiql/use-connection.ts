import type { Transport } from '@graphiql/toolkit';
import { useEffect, useMemo, useState } from 'react';
import { transportFor } from './transport';

export interface KeyStatus {
  state: 'missing' | 'checking' | 'accepted' | 'refused';
  message: string;
}

interface TenantReply {
  data?: { tenant: { name: string } } | null;
  errors?: { message: string }[];
}

const MISSING: KeyStatus = { state: 'missing', message: 'Paste the key that the server printed on its first start.' };
const CHECKING: KeyStatus = { state: 'checking', message: 'Checking…' };
/** Typing a key should not count as a flood of wrong ones. */
const TYPING_PAUSE_MS = 200;

/** Tries the key as it is entered, and gives a transport that carries it. */
export function useConnection(enteredKey: string): { transport: Transport; status: KeyStatus } {
  // People paste the whole header, or the quotes around the key.
  const apiKey = enteredKey.replace(/^.*bearer\s/i, '').replaceAll(/[^\x21-\x7e]|["']/g, '');
  const transport = useMemo(() => transportFor(apiKey), [apiKey]);
  const [checked, setChecked] = useState<{ transport: Transport; status: KeyStatus }>();

  useEffect(() => {
    if (!apiKey) return;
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
  }, [apiKey, transport]);

  if (!apiKey) return { transport, status: MISSING };
  return checked?.transport === transport ? checked : { transport, status: CHECKING };
}

async function check(transport: Transport): Promise<KeyStatus> {
  try {
    const response = await transport.send({ query: '{ tenant { name } }' });
    const { data, errors } = ('body' in response ? response.body : {}) as TenantReply;
    if (data) return { state: 'accepted', message: `Connected to ${data.tenant.name}` };
    return { state: 'refused', message: errors?.[0]?.message ?? 'The server did not accept this key.' };
  } catch {
    return { state: 'refused', message: 'The server cannot be reached.' };
  }
}
