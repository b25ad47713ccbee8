// A tenant can have millions of sub-accounts, so whatever wants "all accounts" takes those that have no parent.
import type { SelectQueryBuilder } from 'typeorm';
import type { Transaction } from '../../platform/database/transaction';
import { Account } from './account.entity';

/** An index has just these rows. */
export const IS_TOP_LEVEL = 'item.parent_code IS NULL';

export function selectTopLevel(transaction: Transaction): SelectQueryBuilder<Account> {
  return transaction.select(Account).andWhere(IS_TOP_LEVEL);
}

/** By code. */
export async function topLevelAccounts(transaction: Transaction): Promise<Account[]> {
  const table = transaction.table(Account);
  const rows = await transaction.prepared<object>(
    `SELECT ${table.selection} FROM accounts AS item WHERE tenant_id = $1 AND ${IS_TOP_LEVEL} ORDER BY code`,
    [transaction.tenantId],
  );
  return rows.map((row) => transaction.onRead(table.hydrate(row)));
}
