import type { ReactNode } from 'react';
import { graphql, MoneyFields, PageFields } from '../api/graphql';
import type { AccountViewProps } from '../ledger/account';
import { ReversalFields } from '../ledger/reversed-mark';
import { useSession } from '../session/session';
import { useCurrency } from '../ui/currency-filter';
import { formatDecimal } from '../values/money';
import { Report } from './report';
import type { Cell } from './sheet';
import { statementSheet } from './statement-sheet';

const StatementQuery = graphql(
  `
    query AccountStatement(
      $subject: String!
      $currency: CurrencyCode!
      $from: Date!
      $through: Date!
      $first: Int
      $after: String
      $last: Int
      $before: String
    ) {
      account(code: $subject) {
        statement(
          currency: $currency
          from: $from
          through: $through
          first: $first
          after: $after
          last: $last
          before: $before
        ) {
          opening {
            ...Money
          }
          closing {
            ...Money
          }
          lines {
            balance {
              ...Money
            }
            entry {
              effectiveOn
              account {
                code
              }
              direction
              amount {
                ...Money
              }
              converted {
                rate
                amount {
                  ...Money
                }
              }
              transaction {
                ...Reversal
                id
                description
              }
            }
          }
          isOutdated
          totalCount
          pageInfo {
            ...Page
          }
        }
      }
    }
  `,
  [MoneyFields, PageFields, ReversalFields],
);

export function AccountStatement({ code, isParent }: AccountViewProps): ReactNode {
  const { tenant, hasRates } = useSession();
  const isConverted = useCurrency() !== tenant.currency && hasRates;
  const ifConverted = <Item,>(...items: Item[]): Item[] => (isConverted ? items : []);
  const ifParent = <Item,>(item: Item): Item[] => (isParent ? [item] : []);
  const headers = [
    'Date',
    'Description',
    ...ifParent('Sub-account'),
    ...ifConverted('Rate', `In ${tenant.currency}`),
    'Debit',
    'Credit',
    'Balance',
  ];
  return (
    <Report
      name={`Statement of ${code}`}
      query={StatementQuery}
      period="range"
      subject={code}
      toSheet={({ account }) =>
        statementSheet(
          account?.statement,
          headers,
          ({ balance, entry: { effectiveOn, account: posted, direction, amount, converted, transaction } }) => ({
            cells: [
              { day: effectiveOn },
              transaction.description,
              ...ifParent(posted.code),
              ...ifConverted<Cell>(converted ? formatDecimal(converted.rate) : 'None', converted?.amount ?? null),
              ...(direction === 'DEBIT' ? [amount, null] : [null, amount]),
              balance,
            ],
            transaction,
            path: `/ledger/journal/${transaction.id}`,
          }),
        )
      }
    />
  );
}
