import type { ReactNode } from 'react';
import { graphql, MoneyFields, type Named, OutcomeFields, PageFields } from '../api/graphql';
import { useData } from '../api/use-data';
import { ImportLink } from '../files/import-link';
import { SelectField, TextField } from '../forms/fields';
import { FormDialog } from '../forms/form-dialog';
import { Actions } from '../ui/actions';
import { amountOrDash } from '../ui/amount';
import { CurrencyFilter, useCurrency } from '../ui/currency-filter';
import { DownloadButton } from '../ui/download-button';
import { PagedTable } from '../ui/paged-table';
import { usePage } from '../ui/pager';
import { Loaded } from '../ui/states';
import { inWords } from '../values/words';
import { AccountNumberField } from './account-dialog';
import { accountTitle } from './account-title';
import { accountPath } from './entries';
import { LedgerPage } from './ledger-page';

const Accounts = graphql(
  `
    query Accounts($currency: CurrencyCode!, $first: Int, $after: String, $last: Int, $before: String) {
      accounts(first: $first, after: $after, last: $last, before: $before) {
        nodes {
          id
          code
          name
          number
          type
          balance(currency: $currency) {
            ...Money
          }
        }
        totalCount
        pageInfo {
          ...Page
        }
      }
    }
  `,
  [MoneyFields, PageFields],
);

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

const TYPES: Named<'AccountType'>[] = ['ASSET', 'LIABILITY', 'EQUITY', 'REVENUE', 'EXPENSE'];

export function AccountList(): ReactNode {
  const currency = useCurrency();
  const query = useData(Accounts, { currency, ...usePage() }, { keepPrevious: true });
  const actions = (
    <>
      <CurrencyFilter />
      <ImportLink of="balances" label="Import balances" />
      <DownloadButton source="/exports/accounts.csv" fileName="accounts.csv" label="Export all" />
      <Actions actions={[{ name: 'new', label: 'New account', button: 'primary', dialog: <NewAccountDialog /> }]} />
    </>
  );
  return (
    <LedgerPage actions={actions}>
      <Loaded query={query}>
        {({ accounts }) => (
          <PagedTable
            label="Accounts"
            noun="account"
            page={accounts}
            linkTo={({ code }) => accountPath(code, currency)}
            columns={[
              { header: 'Account', kind: 'text', cell: accountTitle },
              { header: 'Code', isMinor: true, cell: ({ code }) => <code>{code}</code> },
              { header: 'Type', cell: ({ type }) => inWords(type) },
              { header: 'Balance', kind: 'number', cell: ({ balance }) => amountOrDash(balance) },
            ]}
          />
        )}
      </Loaded>
    </LedgerPage>
  );
}

function NewAccountDialog(): ReactNode {
  return (
    <FormDialog
      id="create-account"
      mutation={CreateAccount}
      title="New account"
      description="An account is permanent, and holds any currency."
      submit="Add account"
      success="Account added"
      toInput={(read) => ({
        name: read.text('name'),
        code: read.text('code'),
        type: read.choice('type') as Named<'AccountType'>,
        number: read.optional('number'),
      })}
    >
      <TextField name="name" label="Name" />
      <TextField name="code" label="Code" hint="Lower-case letters, digits, dots, colons and hyphens." />
      <SelectField name="type" label="Type" options={TYPES.map((type) => [type, inWords(type)])} />
      <AccountNumberField />
    </FormDialog>
  );
}
