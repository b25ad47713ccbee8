import type { ResultOf } from 'gql.tada';
import { graphql, MoneyFields, PageFields } from '../api/graphql';
import { TransactionFields } from '../ledger/entries';
import { PaymentStateFields } from './payment-badge';

export const PaymentQuery = graphql(
  `
    query Payment($id: ID!, $first: Int, $after: String, $last: Int, $before: String) {
      payment(id: $id) {
        ...PaymentState
        id
        receivedOn
        externalId
        unappliedSince
        amountToRecover {
          ...Money
        }
        received {
          ...Money
        }
        fee {
          ...Money
        }
        reversal {
          id
        }
        replaces {
          id
        }
        replacedBy {
          id
        }
        customer {
          id
          name
        }
        account {
          code
          name
        }
        allocations {
          lastAppliedOn
          amount {
            ...Money
          }
          invoice {
            id
            number
            status
          }
        }
        refunds(first: $first, after: $after, last: $last, before: $before) {
          nodes {
            id
            status
            refundedOn
            externalId
            reason
            paidOut {
              ...Money
            }
            received {
              ...Money
            }
            amount {
              ...Money
            }
          }
          totalCount
          pageInfo {
            ...Page
          }
        }
        transaction {
          ...Transaction
        }
      }
    }
  `,
  [PaymentStateFields, TransactionFields, MoneyFields, PageFields],
);

export interface PaymentProps {
  payment: NonNullable<ResultOf<typeof PaymentQuery>['payment']>;
}
