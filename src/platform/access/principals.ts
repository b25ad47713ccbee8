import { declared } from '../features';
import type { Services } from '../services';
import type { Principal } from './principal';

/** What a caller shows: a key in a header, or a session's token in a cookie. Neither works in the other's place. */
export interface Credential {
  kind: 'key' | 'session';
  secret: string;
  /** The principal that the caller takes itself for, if it says. */
  expectedId?: string;
  /** It is checked again for an open socket, which does not keep a session from going idle. */
  isPassive?: boolean;
}

/** What to tell a caller whose credential is not found. */
export const LAPSED: Record<Credential['kind'], string> = {
  key: 'This API key is unknown, revoked or expired.',
  session: 'This session has ended. Sign in again.',
};

/** Knows one kind of principal, such as API keys. One that is revoked or has expired has lapsed, and is not found. */
export interface PrincipalSource {
  authenticate(credential: Credential): Promise<Principal | undefined>;
  find(tenantId: string, id: string): Promise<Principal | undefined>;
  /** Those of its own kind that have lapsed, or no longer have their role. They may be of many tenants. */
  lapsedAmong(principals: Principal[]): Promise<Principal[]>;
}

export type SourceServices = Pick<Services, 'database' | 'clock' | 'writer'>;

export type PrincipalSourceClass = new (services: SourceServices) => PrincipalSource;

/** The sources that the features declare, as one. */
export function allPrincipals(services: SourceServices): PrincipalSource {
  const sources = declared('principals').map((Source) => new Source(services));

  async function first(
    ask: (source: PrincipalSource) => Promise<Principal | undefined>,
  ): Promise<Principal | undefined> {
    for (const source of sources) {
      const principal = await ask(source);
      if (principal) return principal;
    }
    return undefined;
  }

  return {
    authenticate: (credential) => first((source) => source.authenticate(credential)),
    find: (tenantId, id) => first((source) => source.find(tenantId, id)),
    lapsedAmong: async (principals) =>
      (await Promise.all(sources.map((source) => source.lapsedAmong(principals)))).flat(),
  };
}
