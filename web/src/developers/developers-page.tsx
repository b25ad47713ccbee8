import { ExternalLink } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSession } from '../session/session';
import { Page } from '../ui/page';

const TABS = [
  ['/developers', 'API keys'],
  ['/developers/webhooks', 'Webhooks'],
  ['/developers/stripe', 'Stripe'],
] as const;

/** Quotas, delivery attempts and Stripe's events change without an event in the books. */
export const POLLED = { keepPrevious: true, refetchInterval: 5_000 };

export function DevelopersPage({ actions, children }: { actions?: ReactNode; children: ReactNode }): ReactNode {
  const graphiql = (
    <a className="button" href="/graphiql" target="_blank">
      <ExternalLink /> GraphiQL
    </a>
  );
  return (
    <Page
      title="Developers"
      tabs={useSession().can('ADMIN') ? TABS : undefined}
      actions={
        <>
          {graphiql}
          {actions}
        </>
      }
    >
      {children}
    </Page>
  );
}
