import type { ResultOf } from 'gql.tada';
import { graphql, MoneyFields } from '../api/graphql';

export const BankAccountFields = graphql(
  `
    fragment BankAccountFields on BankAccount {
      id
      name
      number
      currency
      archivedAt
      importedThrough
      unmatchedLines
      linesToExamine
      account {
        code
        name
      }
      bankBalance {
        ...Money
      }
      gaps {
        from
        through
        missing {
          ...Money
        }
      }
    }
  `,
  [MoneyFields],
);

export interface BankAccountProps {
  bankAccount: ResultOf<typeof BankAccountFields>;
}
