import type { ResultOf } from 'gql.tada';
import { graphql } from '../api/graphql';
import { useData } from '../api/use-data';

/** What a form needs to know of the customer that is chosen in it. */
export const CustomerChoiceFields = graphql(`
  fragment CustomerChoice on Customer {
    id
    label: name
    detail: email
    archivedAt
    usualCurrency
    taxCategory
    paymentTermsDays
    buyerReference
  }
`);

export type CustomerChoice = ResultOf<typeof CustomerChoiceFields>;

const GivenCustomer = graphql(
  `
    query GivenCustomer($id: ID!) {
      customer(id: $id) {
        ...CustomerChoice
        name
      }
    }
  `,
  [CustomerChoiceFields],
);

/** The customer that a form starts on, once it has loaded. */
export function useGivenCustomer(id: string | undefined): ResultOf<typeof GivenCustomer>['customer'] | undefined {
  return useData(GivenCustomer, id ? { id } : null).data?.customer;
}
