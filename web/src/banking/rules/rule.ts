import type { ResultOf } from 'gql.tada';
import { graphql } from '../../api/graphql';

export const Rules = graphql(`
  query BankRules {
    bankRules {
      id
      name
      direction
      text
      counterparty
      minimum
      maximum
      isAutomatic
      account {
        code
        name
        number
      }
      bankAccount {
        id
        name
      }
    }
  }
`);

export type Rule = ResultOf<typeof Rules>['bankRules'][number];
