import type { ReactNode } from 'react';
import { graphql, OutcomeFields } from '../api/graphql';
import { TextField } from '../forms/fields';
import { FormDialog } from '../forms/form-dialog';

const UpdateAccount = graphql(
  `
    mutation UpdateAccount($key: String!, $input: UpdateAccountInput!) {
      updateAccount(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

export function AccountDialog({
  code,
  name,
  number,
}: {
  code: string;
  name: string;
  number: string | null;
}): ReactNode {
  return (
    <FormDialog
      id={`update-account:${code}`}
      mutation={UpdateAccount}
      title="Edit this account"
      description={`Its code stays “${code}”. Reports of earlier days show the change too.`}
      submit="Save"
      success="Account saved"
      isShared
      initial={{ name, number: number ?? '' }}
      toInput={(read) => ({ code, name: read.text('name'), number: read.optional('number') })}
    >
      <TextField name="name" label="Name" />
      <AccountNumberField />
    </FormDialog>
  );
}

export function AccountNumberField(): ReactNode {
  return <TextField name="number" label="Your number" isOptional hint="In your accountant's chart, such as 1200." />;
}
