import type { ResultOf } from 'gql.tada';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { graphql, MoneyFields, PageFields } from '../api/graphql';
import { useData } from '../api/use-data';
import { amountOrDash } from '../ui/amount';
import { useCurrency } from '../ui/currency-filter';
import { DateFilter, isBadDate, NO_FIGURES, SearchFilter, useFilter } from '../ui/filters';
import { PagedTable } from '../ui/paged-table';
import { usePage } from '../ui/pager';
import { Badge, Empty, Loaded } from '../ui/states';
import type { Column } from '../ui/table';
import { useDebounced } from '../ui/use-debounced';
import { inWords } from '../values/words';
import { accountTitle, subAccountNote } from './account-title';
import { accountPath } from './entries';

const Accounts = graphql(
  `
    query Accounts(
      $search: String
      $parentCode: String
      $currency: CurrencyCode!
      $asOf: Date
      $first: Int
      $after: String
      $last: Int
      $before: String
    ) {
      accounts(search: $search, parentCode: $parentCode, first: $first, after: $after, last: $last, before: $before) {
        nodes {
          id
          code
          name
          number
          type
          archivedAt
          subAccountCount
          balance(currency: $currency, asOf: $asOf) {
            ...Money
          }
          available(currency: $currency) {
            ...Money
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

const AccountWithCode = graphql(`
  query AccountWithCode($code: String!) {
    account(code: $code) {
      name
      number
    }
  }
`);

type Row = ResultOf<typeof Accounts>['accounts']['nodes'][number];

/** The chart, or one parent's sub-accounts. A search of the chart finds sub-accounts too. */
export function AccountTable({ parent }: { parent?: { code: string; subAccountCount: number } }): ReactNode {
  const currency = useCurrency();
  const search = useDebounced(useFilter('search')[0].trim());
  // A report's row brings its day along.
  const [through] = useFilter('through');
  const asOf = parent ? through : '';
  const variables = { search: search || null, parentCode: parent?.code, currency, asOf: asOf || null, ...usePage() };
  const query = useData(Accounts, isBadDate(asOf) ? null : variables, { keepPrevious: true });
  const noun = parent ? 'sub-account' : 'account';
  const filter = { search: variables.search, parentCode: variables.parentCode };
  const count = parent && !search ? { totalCount: parent.subAccountCount } : { request: [Accounts, filter] as const };
  const columns: Column<Row>[] = [
    { header: 'Account', kind: 'text', cell: (row) => <Title account={row} />, detail: ({ code }) => code },
    { header: 'Code', kind: 'text', isMinor: true, cell: ({ code }) => <code>{code}</code> },
    { header: 'Type', isHidden: parent !== undefined, cell: ({ type }) => inWords(type) },
    { header: 'Balance', kind: 'number', cell: ({ balance }) => amountOrDash(balance) },
    {
      header: 'Available',
      kind: 'number',
      isHidden: !parent || asOf !== '',
      cell: ({ available }) => amountOrDash(available),
    },
  ];
  return (
    <>
      <div className="filters">
        <SearchFilter label="Search by name or code" />
        {parent && <DateFilter name="through" label="As of" />}
      </div>
      {isBadDate(asOf) ? (
        NO_FIGURES
      ) : (
        <Loaded query={query}>
          {({ accounts }) => (
            <>
              {search && accounts.pageInfo.hasNextPage && <ExactMatch code={search} />}
              <PagedTable
                label={`${inWords(noun)}s`}
                noun={noun}
                page={{ ...accounts, ...count }}
                linkTo={({ code }) => accountPath(code, currency)}
                empty={<Empty title={`No ${noun}s match`}>Try another search.</Empty>}
                columns={columns}
              />
            </>
          )}
        </Loaded>
      )}
    </>
  );
}

function Title({ account }: { account: Row }): ReactNode {
  return (
    <>
      {accountTitle(account)} <span className="note">{subAccountNote(account)}</span>{' '}
      {account.archivedAt && <Badge>Archived</Badge>}
    </>
  );
}

/** A search lists the newest first, so `wallet:4` may be many pages behind `wallet:4999`. */
function ExactMatch({ code }: { code: string }): ReactNode {
  const path = accountPath(code, useCurrency());
  const account = useData(AccountWithCode, { code }).data?.account;
  return (
    account && (
      <p>
        <Link to={path}>{accountTitle(account)}</Link> has exactly this code.
      </p>
    )
  );
}
