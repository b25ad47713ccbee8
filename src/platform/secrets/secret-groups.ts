import type { Database } from '../database/database';
import type { Transaction } from '../database/transaction';
import { declared } from '../features';
import { pluck } from '../values/collections';
import { ENCRYPTED_PREFIX, type Keyring } from './keyring';
import type { StoredSecret } from './stored-secret';

/** A tenant's secrets of one kind, under one key. */
export interface SecretGroup {
  kind: StoredSecret;
  tenantId: string;
  /** Empty for those in the clear. */
  fingerprint: string;
  count: number;
}

/** What is stored, over all tenants. */
export function findSecretGroups(database: Database): Promise<SecretGroup[]> {
  return database.runAcrossTenants('scan', async (transaction) => {
    const groups: SecretGroup[][] = [];
    for (const kind of declared('secrets')) {
      const rows = await transaction.query<Omit<SecretGroup, 'kind'>>(
        `SELECT ${tenantColumnOf(kind)} AS "tenantId", ${fingerprintIn(kind)} AS fingerprint, count(*)::integer AS count
         FROM ${kind.table} WHERE ${kind.column} <> '' GROUP BY 1, 2 ORDER BY 1, 2`,
      );
      groups.push(rows.map((row) => ({ kind, ...row })));
    }
    return groups.flat();
  });
}

export function unreadableOf(groups: SecretGroup[], { fingerprints }: Keyring): SecretGroup[] {
  return groups.filter(({ fingerprint }) => fingerprint !== '' && !fingerprints.includes(fingerprint));
}

/** The FROM and WHERE of a group's rows, given its tenant as $1 and its fingerprint as $2. */
export function rowsOf(kind: StoredSecret): string {
  return `FROM ${kind.table} WHERE ${tenantColumnOf(kind)} = $1 AND ${kind.column} <> '' AND ${fingerprintIn(kind)} = $2`;
}

export async function discard(transaction: Transaction, { kind, tenantId, fingerprint }: SecretGroup): Promise<void> {
  const sql = `SELECT ${kind.column} AS value ${rowsOf(kind)}`;
  await kind.discard(
    transaction,
    pluck(await transaction.query<{ value: string }>(sql, [tenantId, fingerprint]), 'value'),
  );
}

/** For an operator: each kind, whose it is, and what they do about its loss. */
export function describeLoss(groups: SecretGroup[]): string {
  const kinds = [...new Set(pluck(groups, 'kind'))];
  return kinds
    .map((kind) => {
      const tenantIds = new Set(groups.flatMap((group) => (group.kind === kind ? [group.tenantId] : [])));
      return `  - ${kind.name}, of ${[...tenantIds].join(', ')}. ${kind.remedy}`;
    })
    .join('\n');
}

function tenantColumnOf({ tenantColumn = 'tenant_id' }: StoredSecret): string {
  return tenantColumn;
}

function fingerprintIn({ column }: StoredSecret): string {
  return `CASE WHEN starts_with(${column}, '${ENCRYPTED_PREFIX}:') THEN split_part(${column}, ':', 2) ELSE '' END`;
}
