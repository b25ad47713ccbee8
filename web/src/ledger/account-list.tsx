import type { ReactNode } from 'react';
import { ImportLink } from '../files/import-link';
import { Actions } from '../ui/actions';
import { CurrencyFilter } from '../ui/currency-filter';
import { DownloadButton } from '../ui/download-button';
import { NewAccountDialog } from './account-dialogs';
import { AccountTable } from './account-table';
import { LedgerPage } from './ledger-page';

export function AccountList(): ReactNode {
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
      <AccountTable />
    </LedgerPage>
  );
}
