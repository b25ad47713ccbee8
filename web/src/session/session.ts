import type { ResultOf } from 'gql.tada';
import { print } from 'graphql';
import { createContext, use } from 'react';
import { graphql, MoneyFields, type Named } from '../api/graphql';
import type { Credentials, Send } from '../api/request';
import { isZero } from '../values/money';

const SessionQuery = graphql(`
  query Session($isPerson: Boolean!) {
    viewer @skip(if: $isPerson) {
      name
      role
    }
    me {
      id
      email
      name
      role
      hasPassword
    }
    tenant {
      id
      name
      currency
      timeZone
      yearStartMonth
      closedThrough
      defaultTaxPercent
      defaultFeePercent
      defaultPaymentTermsDays
      storageSecret
    }
    currencies
    hasRates: hasExchangeRates
  }
`);

const OwnCurrencyTotal = graphql(
  `
    query OwnCurrencyTotal {
      trialBalance {
        totalDebits {
          ...Money
        }
      }
    }
  `,
  [MoneyFields],
);

export const SESSION_KEY = ['session'];

export type Role = Named<'Role'>;

interface SessionFacts extends Omit<ResultOf<typeof SessionQuery>, 'viewer'> {
  /** The person, or else the key. */
  caller: { name: string; role: Role };
  /** What views begin with: the tenant's currency, unless the books have only others. */
  usualCurrency: string;
}

export async function fetchSessionFacts(send: Send, isPerson: boolean): Promise<SessionFacts> {
  const { viewer, ...reply } = await send<ResultOf<typeof SessionQuery>>(print(SessionQuery), { isPerson });
  const caller = reply.me ? { name: reply.me.name ?? reply.me.email, role: reply.me.role } : viewer;
  if (!caller) throw new Error('The server did not say who is signed in.');
  const facts = { ...reply, caller };
  const own = facts.tenant.currency;
  const other = facts.currencies.find((code) => code !== own);
  if (!other) return { ...facts, usualCurrency: own };
  // `currencies` lists the tenant's own whether it is used or not.
  const { trialBalance } = await send<ResultOf<typeof OwnCurrencyTotal>>(print(OwnCurrencyTotal));
  return { ...facts, usualCurrency: isZero(trialBalance.totalDebits) ? other : own };
}

export interface Session extends SessionFacts {
  credentials: Credentials;
  send: Send;
  /** In the tenant's time zone. */
  today: string;
  /** Whether the caller has at least this role. */
  can: (role: Role) => boolean;
  signOut: () => Promise<void>;
}

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = use(SessionContext);
  if (!session) throw new Error('Nobody is signed in.');
  return session;
}
