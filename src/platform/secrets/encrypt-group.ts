import type { Database } from '../database/database';
import type { Transaction } from '../database/transaction';
import { pluck } from '../values/collections';
import type { Keyring } from './keyring';
import { type SecretGroup, rowsOf } from './secret-groups';

const BATCH_SIZE = 500;

/** Its primary key's values, as text. */
type RowKey = string[];

/**
 * Stores a group's secrets anew under the current key, and counts them. Each row is locked while it changes and names
 * its key, so servers can go on writing, and a run that is cut short leaves every value readable.
 */
export async function encryptGroup(database: Database, keyring: Keyring, group: SecretGroup): Promise<number> {
  const keyColumns = await primaryKeyOf(database, group.kind.table);
  let total = 0;
  let after: RowKey | undefined;
  do {
    const { count, last } = await database.run('background', group.tenantId, (transaction) =>
      encryptBatch(transaction, keyring, group, keyColumns, after),
    );
    total += count;
    after = last;
  } while (after);
  return total;
}

async function encryptBatch(
  transaction: Transaction,
  keyring: Keyring,
  { kind, tenantId, fingerprint }: SecretGroup,
  keyColumns: string[],
  after: RowKey = [],
): Promise<{ count: number; last?: RowKey }> {
  const key = keyColumns.join(', ');
  const rows = await transaction.query<{ key: RowKey; stored: string }>(
    `SELECT ARRAY[${keyColumns.map((column) => `${column}::text`).join(', ')}] AS key, ${kind.column} AS stored
     ${rowsOf(kind)} ${after.length > 0 ? `AND (${key}) > (${parameters(keyColumns, 3)})` : ''}
     ORDER BY ${key} LIMIT ${BATCH_SIZE} FOR NO KEY UPDATE`,
    [tenantId, fingerprint, ...after],
  );
  const update = `UPDATE ${kind.table} SET ${kind.column} = $1 WHERE (${key}) = (${parameters(keyColumns, 2)})`;
  const updates = rows.flatMap((row) => {
    const secret = keyring.open(kind, tenantId, row.stored);
    return secret === undefined ? [] : [transaction.query(update, [keyring.seal(kind, tenantId, secret), ...row.key])];
  });
  await Promise.all(updates);
  return { count: updates.length, last: rows.at(-1)?.key };
}

async function primaryKeyOf(database: Database, table: string): Promise<string[]> {
  const columns = await database.administer<{ name: string }>(
    `SELECT quote_ident(attname) AS name FROM pg_constraint
     JOIN pg_attribute ON attrelid = conrelid AND attnum = ANY (conkey)
     WHERE conrelid = $1::regclass AND contype = 'p' ORDER BY array_position(conkey, attnum)`,
    [table],
  );
  return pluck(columns, 'name');
}

function parameters(columns: string[], first: number): string {
  return columns.map((_, index) => `$${first + index}`).join(', ');
}
