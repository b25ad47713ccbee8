import { type Columns, csv } from '../../platform/exports/csv';
import type { Export } from '../../platform/exports/export';
import type { Extract } from '../../platform/exports/extract';
import { Account } from './account.entity';
import { isControlAccount } from './chart';

const COLUMNS: Columns<Account> = {
  id: (row) => row.id,
  code: (row) => row.code,
  name: (row) => row.name,
  type: (row) => row.type,
  role: (row) => row.role,
  is_control: (row) => String(isControlAccount(row.code)),
  number: (row) => row.number,
};

export const ACCOUNTS_CSV: Export = {
  name: 'accounts.csv',
  mediaType: 'text/csv',
  entity: Account,
  noun: 'accounts',
  isUndated: true,
  write: (extract, style) => csv(style, COLUMNS, pages(extract)),
};

/** By code. Their number is limited, so one read takes them all. */
export function readAccounts(extract: Extract): Promise<Account[]> {
  return extract.read((transaction) => transaction.select(Account).orderBy('item.code').getMany());
}

async function* pages(extract: Extract): AsyncGenerator<Account[]> {
  yield extract.counted(await readAccounts(extract));
}
