import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { fetchAllPages } from '../api/all-pages';
import { graphql, type Named } from '../api/graphql';
import { type FieldProps, SelectField } from '../forms/fields';
import { useSession } from '../session/session';
import { accountTitle } from './account-title';

const AccountChoices = graphql(`
  query AccountChoices($after: String) {
    accounts(first: 250, after: $after) {
      nodes {
        code
        name
        number
        type
        isControl
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);

/** Any account that may be posted to directly, or only those of one type. */
export function AccountField({ type, ...field }: FieldProps & { type?: Named<'AccountType'> }): ReactNode {
  const { send } = useSession();
  const { data = [], error } = useQuery({
    queryKey: ['account choices'],
    queryFn: async () => {
      const pages = await fetchAllPages(send, AccountChoices, {}, ({ accounts }) => accounts.pageInfo);
      return pages.flatMap(({ accounts }) => accounts.nodes);
    },
  });
  const accounts = data.filter((account) => !account.isControl && (!type || account.type === type));
  // The code comes first, so that typing it finds the account.
  const options = accounts.map((account) => [account.code, `${account.code} · ${accountTitle(account)}`] as const);
  return <SelectField {...field} hint={error?.message ?? field.hint} options={options} />;
}

export function ReceivingAccountField(): ReactNode {
  return <AccountField name="accountCode" label="Paid into" type="ASSET" />;
}
