import type { UseQueryResult } from '@tanstack/react-query';
import type { ResultOf } from 'gql.tada';
import { graphql, MoneyFields } from '../api/graphql';
import { useData } from '../api/use-data';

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

const BankAccountQuery = graphql(
  `
    query BankAccount($id: ID!) {
      bankAccount(id: $id) {
        ...BankAccountFields
      }
    }
  `,
  [BankAccountFields],
);

export function useBankAccount(id: string): UseQueryResult<ResultOf<typeof BankAccountQuery>> {
  return useData(
    BankAccountQuery,
    { id },
    // A line that finds no match makes no event.
    { refetchInterval: ({ state }) => (state.data?.bankAccount?.linesToExamine ? 1_000 : false) },
  );
}
