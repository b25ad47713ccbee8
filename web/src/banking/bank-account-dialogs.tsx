import type { ReactNode } from 'react';
import { graphql, OutcomeFields } from '../api/graphql';
import { CurrencyField, TextField } from '../forms/fields';
import { FormDialog } from '../forms/form-dialog';
import { AccountField } from '../ledger/account-fields';
import { useSession } from '../session/session';
import type { Action } from '../ui/actions';
import type { BankAccountProps } from './bank-account';

const Create = graphql(
  `
    mutation CreateBankAccount($key: String!, $input: CreateBankAccountInput!) {
      createBankAccount(idempotencyKey: $key, input: $input) {
        ...Outcome
        bankAccount {
          id
        }
      }
    }
  `,
  [OutcomeFields],
);

const Update = graphql(
  `
    mutation UpdateBankAccount($key: String!, $input: UpdateBankAccountInput!) {
      updateBankAccount(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

const Archive = graphql(
  `
    mutation ArchiveBankAccount($key: String!, $input: BankAccountIdInput!) {
      archiveBankAccount(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

const Restore = graphql(
  `
    mutation RestoreBankAccount($key: String!, $input: BankAccountIdInput!) {
      restoreBankAccount(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

interface NewBankAccountProps {
  others: BankAccountProps['bankAccount'][];
  onAdded: (id: string) => void;
}

export function NewBankAccountDialog({ others, onAdded }: NewBankAccountProps): ReactNode {
  const { currency } = useSession().tenant;
  const isCashTaken = others.some((other) => other.account.code === 'cash' && other.currency === currency);
  return (
    <FormDialog
      id="create-bank-account"
      mutation={Create}
      title="New bank account"
      description="Its currency and ledger account are permanent."
      submit="Add bank account"
      success="Bank account added"
      initial={{ currency, accountCode: isCashTaken ? '' : 'cash' }}
      toInput={(read) => ({
        name: read.text('name'),
        number: read.optional('number'),
        currency: read.choice('currency'),
        accountCode: read.choice('accountCode'),
      })}
      onDone={({ bankAccount }) => bankAccount && onAdded(bankAccount.id)}
    >
      <NameAndNumber />
      <CurrencyField />
      <AccountField
        name="accountCode"
        label="Ledger account"
        type="ASSET"
        hint="Where its money is booked. A second bank account in one currency needs another, which you add under Ledger."
      />
    </FormDialog>
  );
}

export function bankAccountActions({ bankAccount }: BankAccountProps): Action[] {
  const { id, name, number, archivedAt } = bankAccount;
  const edit = (
    <FormDialog
      id={`update-bank-account:${id}`}
      mutation={Update}
      title="Edit bank account"
      description="Its currency and ledger account stay as they are."
      submit="Save"
      success="Bank account saved"
      isShared
      initial={{ name, number: number ?? '' }}
      toInput={(read) => ({
        bankAccountId: id,
        ...read.onlyEdited({ name: read.text('name'), number: read.optional('number') }),
      })}
    >
      <NameAndNumber />
    </FormDialog>
  );
  const archive = (
    <FormDialog
      id={`archive-bank-account:${id}`}
      mutation={Archive}
      title="Archive bank account"
      description={`${name} takes no more statements. Its lines stay, and you can restore it at any time.`}
      submit="Archive"
      success="Bank account archived"
      toInput={() => ({ bankAccountId: id })}
    />
  );
  const restore = (
    <FormDialog
      id={`restore-bank-account:${id}`}
      mutation={Restore}
      title="Restore bank account"
      description={`${name} takes statements again.`}
      submit="Restore"
      success="Bank account restored"
      toInput={() => ({ bankAccountId: id })}
    />
  );
  return [
    { name: 'edit', label: 'Edit', dialog: edit },
    { name: 'archive', label: 'Archive', isOffered: !archivedAt, dialog: archive },
    { name: 'restore', label: 'Restore', button: 'plain', isOffered: Boolean(archivedAt), dialog: restore },
  ];
}

function NameAndNumber(): ReactNode {
  return (
    <>
      <TextField name="name" label="Name" />
      <TextField
        name="number"
        label="IBAN or account number"
        isOptional
        hint="With this, a statement for another account is refused."
      />
    </>
  );
}
