import type { ReactNode } from 'react';
import { graphql, MoneyFields, PageFields } from '../api/graphql';
import type { CustomerProps } from '../customers/customer-page';
import { ReversalFields } from '../ledger/reversed-mark';
import { UsualCurrency } from '../ui/currency-filter';
import { Report } from './report';
import { statementSheet } from './statement-sheet';

const StatementQuery = graphql(
  `
    query CustomerStatement(
      $subject: ID!
      $currency: CurrencyCode!
      $from: Date!
      $through: Date!
      $first: Int
      $after: String
      $last: Int
      $before: String
    ) {
      customer(id: $subject) {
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
            effectiveOn
            amount {
              ...Money
            }
            balance {
              ...Money
            }
            transaction {
              ...Reversal
              description
            }
            invoice {
              id
            }
            payment {
              id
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

export function CustomerStatement({ customer }: CustomerProps): ReactNode {
  return (
    <UsualCurrency value={customer.usualCurrency}>
      <Statement customerId={customer.id} />
    </UsualCurrency>
  );
}

function Statement({ customerId }: { customerId: string }): ReactNode {
  return (
    <Report
      name="Customer statement"
      query={StatementQuery}
      period="range"
      subject={customerId}
      toSheet={({ customer }) =>
        statementSheet(
          customer?.statement,
          ['Date', 'Description', 'Amount', 'Balance'],
          ({ effectiveOn, transaction, amount, balance, invoice, payment }) => ({
            cells: [{ day: effectiveOn }, transaction.description, amount, balance],
            transaction,
            path: payment ? `/payments/${payment.id}` : `/invoices/${invoice?.id ?? ''}`,
          }),
        )
      }
    />
  );
}
