import type { ResultOf } from 'gql.tada';
import { graphql, MoneyFields } from '../api/graphql';

export const AccountQuery = graphql(
  `
    query Account($code: String!, $currency: CurrencyCode!) {
      account(code: $code) {
        code
        name
        number
        type
        role
        noOverdraft
        archivedAt
        metadata
        subAccountCount
        parent {
          code
          name
          number
        }
        balance(currency: $currency) {
          ...Money
        }
        held(currency: $currency) {
          ...Money
        }
        available(currency: $currency) {
          ...Money
        }
      }
    }
  `,
  [MoneyFields],
);

export type Account = NonNullable<ResultOf<typeof AccountQuery>['account']>;

export interface AccountViewProps {
  code: string;
  isParent: boolean;
  subAccountCount: number;
}
