import type { ResultOf } from 'gql.tada';
import { graphql, MoneyFields } from '../api/graphql';
import { TransactionFields } from '../ledger/entries';

export const HoldQuery = graphql(
  `
    query Hold($id: ID!) {
      hold(id: $id) {
        id
        status
        description
        placedAt
        expiresAt
        closedAt
        externalId
        metadata
        entries {
          accountCode
          direction
          amount {
            ...Money
          }
          account {
            code
            name
            parent {
              code
            }
          }
        }
        transaction {
          ...Transaction
          sequence
        }
      }
    }
  `,
  [MoneyFields, TransactionFields],
);

export type Hold = NonNullable<ResultOf<typeof HoldQuery>['hold']>;

export const HOLDS_PATH = '/ledger/holds';

export function holdPath(id: string): string {
  return `${HOLDS_PATH}/${id}`;
}
