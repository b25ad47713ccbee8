import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { graphql, MoneyFields, PageFields } from '../api/graphql';
import { useData } from '../api/use-data';
import { useCurrency } from '../ui/currency-filter';
import { PagedTable } from '../ui/paged-table';
import { usePage } from '../ui/pager';
import { Empty, Loaded } from '../ui/states';
import { formatDay, formatInstant } from '../values/dates';
import { formatMoney } from '../values/money';
import type { AccountViewProps } from './account';
import { accountPath, SIDE_COLUMNS } from './entries';
import { ReversalFields, ReversedMark } from './reversed-mark';

const AccountEntries = graphql(
  `
    query AccountEntries(
      $code: String!
      $currency: CurrencyCode!
      $first: Int
      $after: String
      $last: Int
      $before: String
    ) {
      account(code: $code) {
        entries(currency: $currency, first: $first, after: $after, last: $last, before: $before) {
          nodes {
            id
            direction
            effectiveOn
            amount {
              ...Money
            }
            balanceAfterPosting {
              ...Money
            }
            parentBalanceAfterPosting {
              ...Money
            }
            account {
              code
              name
            }
            transaction {
              ...Reversal
              id
              description
              recordedAt
            }
          }
          pageInfo {
            ...Page
          }
        }
      }
    }
  `,
  [MoneyFields, PageFields, ReversalFields],
);

export function Postings({ code, isParent }: AccountViewProps): ReactNode {
  const currency = useCurrency();
  return (
    <Loaded query={useData(AccountEntries, { code, currency, ...usePage() }, { keepPrevious: true })}>
      {({ account }) =>
        account && (
          <>
            <p className="muted">
              In the order in which they were recorded, whatever their dates. For the balance on a date, see the
              statement.
            </p>
            <PagedTable
              label="Entries"
              noun="posting"
              page={{ ...account.entries, request: [AccountEntries, { code, currency }] }}
              linkTo={({ transaction }) => `/ledger/journal/${transaction.id}`}
              empty={<Empty title={`Nothing has been posted in ${currency}`} />}
              columns={[
                { header: 'Date', cell: ({ effectiveOn }) => formatDay(effectiveOn) },
                {
                  header: 'Description',
                  kind: 'text',
                  cell: ({ transaction }) => (
                    <>
                      {transaction.description} <ReversedMark transaction={transaction} />
                    </>
                  ),
                  detail: isParent ? (entry) => entry.account.name : undefined,
                },
                {
                  header: 'Sub-account',
                  kind: 'text',
                  isMinor: true,
                  isHidden: !isParent,
                  cell: (entry) => <Link to={accountPath(entry.account.code, currency)}>{entry.account.name}</Link>,
                },
                ...SIDE_COLUMNS,
                {
                  header: 'Recorded',
                  isHidden: isParent,
                  kind: 'number',
                  isMinor: true,
                  cell: ({ transaction }) => formatInstant(transaction.recordedAt),
                },
                {
                  header: 'Balance when recorded',
                  kind: 'number',
                  isMinor: true,
                  cell: ({ balanceAfterPosting, parentBalanceAfterPosting }) =>
                    formatMoney((isParent ? parentBalanceAfterPosting : null) ?? balanceAfterPosting),
                },
              ]}
            />
          </>
        )
      }
    </Loaded>
  );
}
