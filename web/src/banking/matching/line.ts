import type { ResultOf } from 'gql.tada';
import { graphql, MoneyFields, OutcomeFields } from '../../api/graphql';
import { isNegative } from '../../values/money';

export const LineSummaryFields = graphql(
  `
    fragment LineSummary on BankLine {
      id
      bookedOn
      counterparty
      text
      status
      amount {
        ...Money
      }
    }
  `,
  [MoneyFields],
);

export const LineQuery = graphql(
  `
    query BankLine($id: ID!) {
      bankLine(id: $id) {
        ...LineSummary
        counterpartyAccount
        bankReference
        endToEndId
        isReturn
        bankAccount {
          id
        }
        charges {
          ...Money
        }
        instructed {
          ...Money
        }
        items {
          counterparty
          text
          amount {
            ...Money
          }
        }
        duplicateOf {
          ...LineSummary
        }
        suggestions {
          kind
          summary
          input
          reasons {
            text
          }
          remainder {
            ...Money
          }
          customer {
            id
            name
          }
          invoices {
            id
            customer {
              id
              name
            }
          }
        }
        match {
          origin
          rule {
            name
          }
          postings {
            id
            effectiveOn
            description
            wasBooked
            amount {
              ...Money
            }
            payment {
              id
            }
            transaction {
              id
            }
          }
        }
      }
    }
  `,
  [LineSummaryFields, MoneyFields],
);

export const MatchLine = graphql(
  `
    mutation MatchBankLine($key: String!, $input: MatchBankLineInput!) {
      matchBankLine(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

export type LineSummary = ResultOf<typeof LineSummaryFields>;
export type Line = NonNullable<ResultOf<typeof LineQuery>['bankLine']>;
export type Suggestion = Line['suggestions'][number];

export interface LineProps {
  line: Line;
}

export interface MatchDialogProps extends LineProps {
  onMatched: () => void;
}

export function isMoneyOut({ amount }: LineSummary): boolean {
  return isNegative(amount);
}

/** Its amount without a sign. */
export function sizeOf({ amount }: LineSummary): Line['amount'] {
  return { ...amount, amount: amount.amount.replace('-', '') };
}

export function nameOf({ counterparty, text }: LineSummary): string {
  return counterparty ?? (text.slice(0, 60) || 'No text');
}
