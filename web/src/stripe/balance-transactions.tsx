import type { ResultOf } from 'gql.tada';
import type { ReactNode } from 'react';
import { POLLED } from '../access/developers-page';
import { graphql, MoneyFields, PageFields } from '../api/graphql';
import { useData } from '../api/use-data';
import { inPlainWords } from '../api/wording';
import { Actions } from '../ui/actions';
import { ChoiceFilter, useFilter } from '../ui/filters';
import { Section } from '../ui/page';
import { PagedTable } from '../ui/paged-table';
import { usePage } from '../ui/pager';
import { Empty, Loaded } from '../ui/states';
import { formatDay, formatInstant } from '../values/dates';
import { formatMoney, isZero } from '../values/money';
import { inWords } from '../values/words';
import { AssignAccountDialog, BringBackDialog, LeaveOutDialog } from './payout-dialogs';

const ListQuery = graphql(
  `
    query StripeBalanceTransactions(
      $status: StripeBalanceStatus
      $payoutsOnly: Boolean
      $first: Int
      $after: String
      $last: Int
      $before: String
    ) {
      stripeBalanceTransactions(
        status: $status
        payoutsOnly: $payoutsOnly
        first: $first
        after: $after
        last: $last
        before: $before
      ) {
        nodes {
          id
          stripeId
          sourceId
          kind
          description
          status
          message
          accountCode
          canBeAssigned
          occurredAt
          arrivesOn
          amount {
            ...Money
          }
          fee {
            ...Money
          }
          transactions {
            id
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

type Item = ResultOf<typeof ListQuery>['stripeBalanceTransactions']['nodes'][number];

const VIEWS = [
  ['', 'Needs attention'],
  ['payouts', 'Payouts'],
  ['dismissed', 'Dismissed'],
  ['all', 'All'],
] as const;

export function BalanceTransactions(): ReactNode {
  const [view] = useFilter('view');
  const status = view === 'dismissed' ? 'DISMISSED' : view ? null : 'WAITING';
  const filter = { status, payoutsOnly: view === 'payouts' } as const;
  const query = useData(ListQuery, { ...filter, ...usePage() }, POLLED);
  return (
    <Section title="Transactions" actions={<ChoiceFilter name="view" label="View" options={VIEWS} />}>
      <Loaded query={query}>
        {({ stripeBalanceTransactions }) => (
          <PagedTable
            label="Stripe's balance transactions"
            noun="transaction"
            page={{ ...stripeBalanceTransactions, request: [ListQuery, filter, POLLED] }}
            linkTo={({ transactions: [first] }) => first && `/ledger/journal/${first.id}`}
            empty={
              view ? (
                <Empty title="None so far" />
              ) : (
                <Empty title="Nothing needs attention">What cannot be booked waits here.</Empty>
              )
            }
            columns={[
              {
                header: 'Kind',
                cell: ({ kind }) => inWords(kind),
                detail: ({ amount }) => amount && formatMoney(amount),
              },
              { header: 'State', kind: 'text', cell: stateOf, detail: ({ occurredAt }) => formatInstant(occurredAt) },
              { header: 'At Stripe', isMinor: true, cell: (item) => <code>{item.sourceId ?? item.stripeId}</code> },
              { header: 'When', isMinor: true, cell: ({ occurredAt }) => formatInstant(occurredAt) },
              { header: 'Amount', kind: 'number', isMinor: true, cell: ({ amount }) => amount && formatMoney(amount) },
              {
                header: 'Fee',
                kind: 'number',
                isMinor: true,
                cell: ({ fee }) => fee && !isZero(fee) && formatMoney(fee),
              },
              { header: 'Actions', kind: 'actions', cell: (item) => <ItemActions item={item} /> },
            ]}
          />
        )}
      </Loaded>
    </Section>
  );
}

function stateOf({ status, message, description, accountCode, arrivesOn }: Item): string {
  if (status === 'DISMISSED' && message) return `Dismissed: ${message}`;
  if (status === 'IN_TRANSIT' && arrivesOn) return `In transit, due on ${formatDay(arrivesOn)}`;
  const state = message ? inPlainWords({ message }) : `${inWords(status)}${accountCode ? ` to ${accountCode}` : ''}`;
  return description ? `${description} · ${state}` : state;
}

function ItemActions({ item }: { item: Item }): ReactNode {
  const { id, kind, status, amount, canBeAssigned, arrivesOn } = item;
  const name = item.sourceId ?? item.stripeId;
  const size = amount ? ` of ${formatMoney(amount)}` : '';
  const noun = kind === 'OTHER' ? 'transaction' : inWords(kind).toLowerCase();
  const about = { balanceTransactionId: id, subject: `The ${noun} ${name}${size}` };
  return (
    <Actions
      label={`Actions for ${name}`}
      actions={[
        {
          name: `assign-${id}`,
          label: 'Assign to an account',
          isOffered: canBeAssigned,
          dialog: <AssignAccountDialog {...about} isPayout={arrivesOn !== null} />,
        },
        {
          name: `dismiss-${id}`,
          label: 'Dismiss',
          isOffered: status !== 'DISMISSED' && status !== 'LEFT_OUT',
          dialog: <LeaveOutDialog {...about} />,
        },
        {
          name: `restore-${id}`,
          label: 'Bring back',
          isOffered: status === 'DISMISSED',
          dialog: <BringBackDialog {...about} />,
        },
      ]}
    />
  );
}
