import type { ReactNode } from 'react';
import { graphql, OutcomeFields } from '../../../api/graphql';
import { FormDialog } from '../../../forms/form-dialog';

const Reexamine = graphql(
  `
    mutation ReexamineBankLines($key: String!, $input: ReexamineBankLinesInput!) {
      reexamineBankLines(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

export function ReexamineDialog({ bankAccountId }: { bankAccountId: string }): ReactNode {
  return (
    <FormDialog
      id={`reexamine-lines:${bankAccountId}`}
      mutation={Reexamine}
      title="Look for certain matches"
      description="If invoices were entered after the import, the lines that name them are booked now."
      submit="Look again"
      success="Looking for certain matches"
      toInput={() => ({ bankAccountId })}
    />
  );
}
