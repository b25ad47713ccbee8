import type { ReactNode } from 'react';
import { graphql, type Named, OutcomeFields } from '../api/graphql';
import { CheckboxField, SelectField, TextField } from '../forms/fields';
import { FormDialog } from '../forms/form-dialog';
import { MoreFields } from '../forms/more-fields';
import type { Action } from '../ui/actions';
import { writeMetadata } from '../values/metadata';
import { inWords } from '../values/words';
import type { Account } from './account';
import { MetadataField, metadataIn } from './metadata';

const CreateAccount = graphql(
  `
    mutation CreateAccount($key: String!, $input: CreateAccountInput!) {
      createAccount(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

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

const ArchiveAccount = graphql(
  `
    mutation ArchiveAccount($key: String!, $input: AccountCodeInput!) {
      archiveAccount(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

const RestoreAccount = graphql(
  `
    mutation RestoreAccount($key: String!, $input: AccountCodeInput!) {
      restoreAccount(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

const TYPES: Named<'AccountType'>[] = ['ASSET', 'LIABILITY', 'EQUITY', 'REVENUE', 'EXPENSE'];

export function accountActions(account: Account): Action[] {
  const { archivedAt, parent, role, subAccountCount } = account;
  return [
    { name: 'edit', label: 'Edit', button: 'plain', dialog: <EditDialog account={account} /> },
    {
      name: 'new',
      label: 'New sub-account',
      button: subAccountCount > 0 ? 'primary' : undefined,
      isOffered: !archivedAt && !parent && !role,
      dialog: <NewAccountDialog parent={account} />,
    },
    { name: 'archive', label: 'Archive', isOffered: !archivedAt && !role, dialog: <ArchiveDialog account={account} /> },
    {
      name: 'restore',
      label: 'Bring back',
      button: 'plain',
      isOffered: archivedAt !== null,
      dialog: <RestoreDialog account={account} />,
    },
  ];
}

export function NewAccountDialog({ parent }: { parent?: Account }): ReactNode {
  const noun = parent ? 'sub-account' : 'account';
  return (
    <FormDialog
      id={parent ? `create-account:${parent.code}` : 'create-account'}
      mutation={CreateAccount}
      title={`New ${noun}`}
      description={
        parent
          ? `Reports count it under ${parent.name}, which can have no entries of its own.`
          : 'An account holds any currency. To keep a wallet for each user, add sub-accounts on its page.'
      }
      submit={`Add ${noun}`}
      success="Account added"
      toInput={(read) => ({
        name: read.text('name'),
        code: read.text('code'),
        type: parent?.type ?? (read.choice('type') as Named<'AccountType'>),
        parentCode: parent?.code,
        number: read.optional('number'),
        noOverdraft: read.isChecked('noOverdraft') || null,
        metadata: metadataIn(read),
      })}
    >
      <TextField name="name" label="Name" />
      <TextField
        name="code"
        label="Code"
        hint={`Letters, digits and . : - _ such as ${parent ? `${parent.code}:User_42` : 'rent'}. It never changes.`}
      />
      {!parent && <SelectField name="type" label="Type" options={TYPES.map((type) => [type, inWords(type)])} />}
      {parent?.noOverdraft ? (
        <p className="muted">Like its parent, it can never go below zero.</p>
      ) : (
        <CheckboxField name="noOverdraft" label="Never let it go below zero (permanent)" />
      )}
      <OwnFields />
    </FormDialog>
  );
}

function EditDialog({ account: { code, name, number, metadata } }: { account: Account }): ReactNode {
  return (
    <FormDialog
      id={`update-account:${code}`}
      mutation={UpdateAccount}
      title="Edit this account"
      description={`Its code stays “${code}”. Reports of earlier days show the change too.`}
      submit="Save"
      success="Account saved"
      isShared
      initial={{ name, number: number ?? '', metadata: writeMetadata(metadata) }}
      toInput={(read) => ({
        code,
        ...read.onlyEdited({ name: read.text('name'), number: read.optional('number'), metadata: metadataIn(read) }),
      })}
    >
      <TextField name="name" label="Name" />
      <OwnFields />
    </FormDialog>
  );
}

function OwnFields(): ReactNode {
  return (
    <>
      <TextField name="number" label="Your number" isOptional hint="In your accountant's chart, such as 1200." />
      <MoreFields label="Add metadata" names={['metadata']}>
        <MetadataField />
      </MoreFields>
    </>
  );
}

function ArchiveDialog({ account: { code, name } }: { account: Account }): ReactNode {
  return (
    <FormDialog
      id={`archive-account:${code}`}
      mutation={ArchiveAccount}
      title={`Archive ${name}`}
      description="It must have no balance and no open holds. It keeps its entries, and takes no more until you bring it back."
      submit="Archive account"
      success="Account archived"
      toInput={() => ({ code })}
    />
  );
}

function RestoreDialog({ account: { code, name } }: { account: Account }): ReactNode {
  return (
    <FormDialog
      id={`restore-account:${code}`}
      mutation={RestoreAccount}
      title={`Bring back ${name}`}
      description="It takes entries again."
      submit="Bring back"
      success="Account brought back"
      toInput={() => ({ code })}
    />
  );
}
