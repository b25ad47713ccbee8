import type { ResultOf } from 'gql.tada';
import type { ReactNode } from 'react';
import { graphql, MoneyFields } from '../api/graphql';
import { StatusBadge } from '../invoices/status-badge';
import { accountTitle } from '../ledger/account-title';
import { accountPage } from '../ledger/entries';
import { formatDay } from '../values/dates';
import { formatMoney } from '../values/money';

const FoundAccountFields = graphql(`
  fragment FoundAccount on Account {
    id
    code
    name
    number
  }
`);

export const SearchQuery = graphql(
  `
    query Search($search: String!) {
      customers(search: $search, first: 5) {
        nodes {
          id
          name
          email
        }
        pageInfo {
          hasNextPage
        }
      }
      invoices(filter: { search: $search }, first: 5) {
        nodes {
          id
          number
          status
          total {
            ...Money
          }
          customer {
            name
          }
        }
        pageInfo {
          hasNextPage
        }
      }
      payments(search: $search, first: 5) {
        nodes {
          id
          externalId
          receivedOn
          amount {
            ...Money
          }
          customer {
            name
          }
        }
        pageInfo {
          hasNextPage
        }
      }
      account(code: $search) {
        ...FoundAccount
      }
      accounts(search: $search, first: 5) {
        nodes {
          ...FoundAccount
        }
        pageInfo {
          hasNextPage
        }
      }
    }
  `,
  [MoneyFields, FoundAccountFields],
);

export interface Result {
  path: string;
  title: string;
  detail?: string | null;
  aside?: ReactNode;
}

export interface ResultGroup {
  label: string;
  results: Result[];
}

interface Found<Node> {
  nodes: Node[];
  pageInfo: { hasNextPage: boolean };
}

/** The kinds that have matches. One with more than it shows ends in a way to its list. */
export function groupsOf(
  { customers, invoices, payments, account, accounts }: ResultOf<typeof SearchQuery>,
  search: string,
): ResultGroup[] {
  function group<Node extends { id: string }>(
    label: string,
    { nodes, pageInfo }: Found<Node>,
    describe: (node: Node) => Omit<Result, 'path'> & Partial<Result>,
    list = `/${label.toLowerCase()}`,
  ): ResultGroup {
    const noun = label.toLowerCase();
    const results = nodes.map((node) => ({ path: `${list}/${node.id}`, ...describe(node) }));
    const all = { path: `${list}?${new URLSearchParams({ search })}`, title: `All matching ${noun}…` };
    return { label, results: pageInfo.hasNextPage ? [...results, all] : results };
  }

  // The account with exactly this code comes before newer ones whose codes contain it.
  const foundAccounts = account ? [account, ...accounts.nodes.filter(({ id }) => id !== account.id)] : accounts.nodes;

  return [
    group('Customers', customers, ({ name, email }) => ({ title: name, detail: email })),
    group('Invoices', invoices, ({ number, status, total, customer }) => ({
      title: number ?? 'No number',
      detail: customer.name,
      aside: (
        <>
          <StatusBadge status={status} /> {formatMoney(total)}
        </>
      ),
    })),
    group('Payments', payments, ({ externalId, receivedOn, amount, customer }) => ({
      title: externalId ?? 'No reference',
      detail: `${customer.name} · ${formatDay(receivedOn)}`,
      aside: formatMoney(amount),
    })),
    group(
      'Accounts',
      { ...accounts, nodes: foundAccounts },
      (found) => ({ path: accountPage(found.code), title: accountTitle(found), detail: found.code }),
      '/ledger',
    ),
  ].filter(({ results }) => results.length > 0);
}
