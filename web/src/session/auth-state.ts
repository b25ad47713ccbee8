import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { ResultOf } from 'gql.tada';
import { print } from 'graphql';
import { graphql } from '../api/graphql';
import { request, requestAuth } from '../api/request';

const CookieHolder = graphql(`
  query CookieHolder {
    me {
      id
    }
  }
`);

export interface CodesState {
  enabled: boolean;
  required: boolean;
  /** False if the server has no key to store their secret with. */
  available: boolean;
  recoveryCodesLeft: number;
  needsPassword: boolean;
}

/** The ways to sign in that the server offers, and how far this browser's cookie has come. */
export interface AuthState {
  signedIn: boolean;
  canEmail: boolean;
  provider?: { name: string } | null;
  /** The firm requires one-time codes, and the cookie opens nothing else until they are set up. */
  mustEnrol?: boolean;
  codes?: CodesState;
}

function fetchAuthState(): Promise<AuthState> {
  return requestAuth('state');
}

export function useAuthState(): UseQueryResult<AuthState> {
  return useQuery({ queryKey: ['auth state'], queryFn: fetchAuthState });
}

/** With `userId` if the cookie, which no script can read, opens someone's books. */
export async function fetchVisitor(): Promise<AuthState & { userId?: string }> {
  const state = await fetchAuthState();
  if (!state.signedIn || state.mustEnrol) return state;
  const { me } = await request<ResultOf<typeof CookieHolder>>({}, print(CookieHolder));
  return { ...state, userId: me?.id };
}
