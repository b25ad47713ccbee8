import type { ResultOf } from 'gql.tada';
import { print } from 'graphql';
import { createContext, use } from 'react';
import { graphql, MoneyFields, type Named } from '../api/graphql';
import type { Credentials, Send } from '../api/request';
import { isZero } from '../values/money';

const SessionQuery = graphql(`
  query Session {
    viewer {
      name
      role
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

interface SessionFacts extends ResultOf<typeof SessionQuery> {
  /** What views begin with: the tenant's currency, unless the books have only others. */
  usualCurrency: string;
}

export async function fetchSessionFacts(send: Send): Promise<SessionFacts> {
  const facts = await send<ResultOf<typeof SessionQuery>>(print(SessionQuery));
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
  /** Whether the key has at least this role. */
  can: (role: Role) => boolean;
  signOut: () => void;
}

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  const session = use(SessionContext);
  if (!session) throw new Error('Nobody is signed in.');
  return session;
}
