import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { graphql, MoneyFields, PageFields } from '../api/graphql';
import { useData } from '../api/use-data';
import { useDeclared } from '../shell/feature';
import { Actions } from '../ui/actions';
import { CurrencyFilter, useCurrency } from '../ui/currency-filter';
import { useFilter } from '../ui/filters';
import { NotFound, Page } from '../ui/page';
import { PagedTable } from '../ui/paged-table';
import { usePage } from '../ui/pager';
import { Empty, Loaded } from '../ui/states';
import { type View, Views } from '../ui/views';
import { formatDay, formatInstant } from '../values/dates';
import { formatMoney } from '../values/money';
import { inWords } from '../values/words';
import { AccountDialog } from './account-dialog';
import { accountTitle } from './account-title';
import { codeInPath, SIDE_COLUMNS } from './entries';
import { ReversalFields, ReversedMark } from './reversed-mark';

const AccountQuery = graphql(
  `
    query Account($code: String!, $currency: CurrencyCode!) {
      account(code: $code) {
        name
        number
        type
        balance(currency: $currency) {
          ...Money
        }
      }
    }
  `,
  [MoneyFields],
);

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

declare module '../shell/feature' {
  interface Feature {
    /** What it shows on an account's page. */
    accountViews?: View<{ code: string }>[];
  }
}

export function AccountPage(): ReactNode {
  const code = codeInPath(useParams().code ?? '');
  const [view] = useFilter('view');
  const views = [{ name: '', label: 'Latest postings', component: Postings }, ...useDeclared('accountViews')];
  return (
    <Loaded query={useData(AccountQuery, { code, currency: useCurrency() }, { keepPrevious: true })}>
      {({ account }) =>
        account ? (
          <Page
            title={accountTitle(account)}
            subtitle={`${code} · ${inWords(account.type)} · balance ${formatMoney(account.balance)}`}
            parent={['/ledger', 'Accounts']}
            actions={
              <>
                {view === '' && <CurrencyFilter />}
                <Actions
                  actions={[
                    {
                      name: 'edit',
                      label: 'Edit',
                      button: 'plain',
                      dialog: <AccountDialog code={code} name={account.name} number={account.number} />,
                    },
                  ]}
                />
              </>
            }
          >
            <Views views={views} of={{ code }} />
          </Page>
        ) : (
          <NotFound noun="account" />
        )
      }
    </Loaded>
  );
}

function Postings({ code }: { code: string }): ReactNode {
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
                },
                ...SIDE_COLUMNS,
                {
                  header: 'Recorded',
                  kind: 'number',
                  isMinor: true,
                  cell: ({ transaction }) => formatInstant(transaction.recordedAt),
                },
                {
                  header: 'Balance when recorded',
                  kind: 'number',
                  isMinor: true,
                  cell: ({ balanceAfterPosting }) => formatMoney(balanceAfterPosting),
                },
              ]}
            />
          </>
        )
      }
    </Loaded>
  );
}
