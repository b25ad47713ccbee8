import type { ReactNode } from 'react';
import type { Named } from '../api/graphql';
import type { FieldProps } from '../forms/fields';
import { useForm } from '../forms/form-context';
import { Picker } from '../forms/picker';
import { obstacleOf, useAccountChoices } from './account-choices';
import { accountTitle } from './account-title';

/** Keeps the name's place, so that no button moves when it arrives. */
const BLANK_LINE = '\u00a0';

/** The code of any account that may be posted to directly, or only of one type. Its name stands under it. */
export function AccountField({ type, hint, ...field }: FieldProps & { type?: Named<'AccountType'> }): ReactNode {
  const { choices, named, error } = useAccountChoices(useForm().values[field.name]?.trim() ?? '', type);
  const notes = named ? [accountTitle(named), obstacleOf(named) ?? hint] : [hint];
  return (
    <Picker
      {...field}
      isIdTyped
      placeholder="Name or code"
      hint={error?.message ?? (notes.filter(Boolean).join('. ') || BLANK_LINE)}
      choices={choices?.map((account) => ({ id: account.code, label: accountTitle(account), detail: account.code }))}
    />
  );
}

export function ReceivingAccountField(): ReactNode {
  return <AccountField name="accountCode" label="Paid into" type="ASSET" />;
}
