import { isLaterId, unindexedText } from '../../platform/database/planner';
import type { Transaction } from '../../platform/database/transaction';
import { type Columns, csv } from '../../platform/exports/csv';
import type { Export } from '../../platform/exports/export';
import type { Extract } from '../../platform/exports/extract';
import { pluck, present } from '../../platform/values/collections';
import type { JsonObject } from '../../platform/values/json';
import { metadataWithIds } from '../../platform/writer/metadata';
import { Account } from './account.entity';
import { isControlAccount } from './chart';

type Row = Account & { metadata?: JsonObject | null };

const PAGE_ACCOUNTS = 500;

const COLUMNS: Columns<Row> = {
  id: (row) => row.id,
  code: (row) => row.code,
  name: (row) => row.name,
  type: (row) => row.type,
  role: (row) => row.role,
  is_control: (row) => String(isControlAccount(row.code)),
  number: (row) => row.number,
  parent_code: (row) => row.parentCode,
  no_overdraft: (row) => String(row.noOverdraft),
  archived_at: (row) => row.archivedAt?.toISOString(),
  metadata: (row) => row.metadata && JSON.stringify(row.metadata),
};

export const ACCOUNTS_CSV: Export = {
  name: 'accounts.csv',
  mediaType: 'text/csv',
  entity: Account,
  noun: 'accounts',
  isUndated: true,
  write: async (extract, style, start) => csv(style, COLUMNS, rows(extract, await lastAccountId(start))),
};

/** Ids rise, so this tells the accounts that exist when an export begins from later ones. */
export async function lastAccountId(start: Transaction): Promise<string> {
  const [last] = await start.query<{ id: string }>(
    `SELECT id FROM accounts WHERE tenant_id = $1 AND ${isLaterId('id', "''")} ORDER BY id DESC LIMIT 1`,
    [start.tenantId],
  );
  return present(last).id;
}

/** Pages of the accounts of both levels, by code. */
export async function* accountPages(extract: Extract, lastId: string): AsyncGenerator<Account[]> {
  let after: string | undefined = '';
  do {
    const bounds: unknown[] = [after, lastId];
    const page: Account[] = await extract.read((transaction) =>
      transaction.query(
        `SELECT ${transaction.table(Account).selection} FROM accounts AS item
         WHERE tenant_id = $1 AND code > $2 AND ${unindexedText('id')} <= $3 ORDER BY code LIMIT ${PAGE_ACCOUNTS}`,
        [transaction.tenantId, ...bounds],
      ),
    );
    yield page;
    after = page[PAGE_ACCOUNTS - 1]?.code;
  } while (after !== undefined);
}

async function* rows(extract: Extract, lastId: string): AsyncGenerator<Row[]> {
  for await (const page of accountPages(extract, lastId)) {
    const values = await extract.read((transaction) => metadataWithIds(transaction, pluck(page, 'metadataId')));
    yield extract.counted(page.map((account, index) => Object.assign(account, { metadata: values[index] })));
  }
}
