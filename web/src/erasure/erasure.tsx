import type { UseQueryResult } from '@tanstack/react-query';
import type { ResultOf } from 'gql.tada';
import type { ReactNode } from 'react';
import { graphql } from '../api/graphql';
import { useData } from '../api/use-data';
import type { CustomerProps } from '../customers/customer-page';
import { Section } from '../ui/page';
import { Callout, Loaded } from '../ui/states';
import { formatInstant } from '../values/dates';

const ErasureQuery = graphql(`
  query Erasure($id: ID!) {
    customer(id: $id) {
      id
      erasure {
        completedAt
        obstacles {
          message
          conflictingId
        }
        kept {
          what
          why
          count
        }
      }
    }
  }
`);

type Data = ResultOf<typeof ErasureQuery>;
export type Erasure = NonNullable<Data['customer']>['erasure'];

export function useErasure(customerId: string): UseQueryResult<Data> {
  return useData(ErasureQuery, { id: customerId });
}

export function KeptRecords({ kept }: Pick<Erasure, 'kept'>): ReactNode {
  const theirs = kept.filter(({ count }) => count > 0);
  return (
    <>
      {theirs.length === 0 ? (
        <p>This customer has no issued documents or payments that must stay.</p>
      ) : (
        <dl className="details" aria-label="What stays">
          {theirs.map(({ what, why, count }) => (
            <div key={what}>
              <dt>
                {what} ({count.toLocaleString()})
              </dt>
              <dd>{why}</dd>
            </div>
          ))}
        </dl>
      )}
      <p className="muted">
        An erasure does not reach bank lines and journal entries that mention them, texts that may be about someone else
        of that name, earlier backups, or what Stripe and your other systems hold.
      </p>
    </>
  );
}

export function ErasedSection({ customer }: CustomerProps): ReactNode {
  return customer.erasedAt && <Erased customerId={customer.id} />;
}

function Erased({ customerId }: { customerId: string }): ReactNode {
  return (
    <Section title="Erasure">
      <Loaded query={useErasure(customerId)}>
        {({ customer }) =>
          customer && (
            <>
              {customer.erasure.completedAt ? (
                <Callout tone="good">
                  Their personal data was erased on {formatInstant(customer.erasure.completedAt)}.
                </Callout>
              ) : (
                <Callout tone="info">Their older records are still being erased. You need not wait here.</Callout>
              )}
              <KeptRecords kept={customer.erasure.kept} />
            </>
          )
        }
      </Loaded>
    </Section>
  );
}
