import type { ResultOf } from 'gql.tada';
import type { ReactNode } from 'react';
import { POLLED } from '../access/developers-page';
import { graphql, MoneyFields, PageFields } from '../api/graphql';
import { useData } from '../api/use-data';
import { subject } from '../shell/headlines';
import { Section } from '../ui/page';
import { PagedTable } from '../ui/paged-table';
import { usePage } from '../ui/pager';
import { Badge, Empty, Loaded, type Tone } from '../ui/states';
import { formatInstant } from '../values/dates';
import { formatMoney } from '../values/money';
import { inWords } from '../values/words';

const CheckoutSubject = graphql(`
  fragment CheckoutSubject on StripeCheckout {
    invoice {
      id
      number
    }
  }
`);

const CheckoutsQuery = graphql(
  `
    query StripeCheckouts($first: Int, $after: String, $last: Int, $before: String) {
      stripeCheckouts(first: $first, after: $after, last: $last, before: $before) {
        nodes {
          id
          status
          problem
          createdAt
          amount {
            ...Money
          }
          invoice {
            id
            number
          }
        }
        pageInfo {
          ...Page
        }
      }
    }
  `,
  [MoneyFields, PageFields],
);

type Checkout = ResultOf<typeof CheckoutsQuery>['stripeCheckouts']['nodes'][number];

const TONES: Record<Checkout['status'], Tone> = {
  OPENING: 'info',
  OPEN: 'info',
  CONFIRMING: 'warning',
  PAID: 'good',
  FAILED: 'bad',
  EXPIRED: 'neutral',
  REFUSED: 'bad',
  ABANDONED: 'neutral',
};

const PARAMETER = 'checkouts';

export const subjects = [
  subject(CheckoutSubject, ({ invoice }) => ({ path: `/invoices/${invoice.id}`, about: invoice.number })),
];

/** What came of the Pay button. Until a firm has one, there is nothing to say. */
export function Checkouts({ hasApiKey }: { hasApiKey: boolean }): ReactNode {
  const query = useData(CheckoutsQuery, { ...usePage(PARAMETER, 10) }, POLLED);
  if (!hasApiKey && !query.data?.stripeCheckouts.nodes.length) return null;
  return (
    <Section title="Checkouts">
      <Loaded query={query}>
        {({ stripeCheckouts }) => (
          <PagedTable
            label="Checkouts"
            noun="checkout"
            parameter={PARAMETER}
            page={{ ...stripeCheckouts, request: [CheckoutsQuery, {}, POLLED] }}
            linkTo={({ invoice }) => `/invoices/${invoice.id}`}
            empty={<Empty title="No checkouts yet">One begins when a customer presses Pay on an invoice's page.</Empty>}
            columns={[
              { header: 'Invoice', cell: ({ invoice }) => invoice.number },
              { header: 'State', kind: 'text', cell: stateOf },
              { header: 'Begun', isMinor: true, cell: ({ createdAt }) => formatInstant(createdAt) },
              { header: 'Amount', kind: 'number', cell: ({ amount }) => formatMoney(amount) },
            ]}
          />
        )}
      </Loaded>
    </Section>
  );
}

function stateOf({ status, problem }: Checkout): ReactNode {
  return (
    <>
      <Badge tone={TONES[status]}>{inWords(status)}</Badge> {problem}
    </>
  );
}
