import type { Database } from '../database/database';
import type { Transaction } from '../database/transaction';
import { declared } from '../features';
import { pluck } from '../values/collections';
import { ENCRYPTED_PREFIX, type Keyring } from './keyring';
import type { StoredSecret } from './stored-secret';

/** A tenant's secrets of one kind, under one key. */
export interface Holding {
  kind: StoredSecret;
  tenantId: string;
  /** Empty for those in the clear. */
  fingerprint: string;
  count: number;
}

/** What is stored, over all tenants. */
export function findHoldings(database: Database): Promise<Holding[]> {
  return database.runAcrossTenants('scan', async (transaction) => {
    const holdings: Holding[][] = [];
    for (const kind of declared('secrets')) {
      const rows = await transaction.query<Omit<Holding, 'kind'>>(
        `SELECT ${tenantColumnOf(kind)} AS "tenantId", ${fingerprintIn(kind)} AS fingerprint, count(*)::integer AS count
         FROM ${kind.table} WHERE ${kind.column} <> '' GROUP BY 1, 2 ORDER BY 1, 2`,
      );
      holdings.push(rows.map((row) => ({ kind, ...row })));
    }
    return holdings.flat();
  });
}

export function unreadableOf(holdings: Holding[], { fingerprints }: Keyring): Holding[] {
  return holdings.filter(({ fingerprint }) => fingerprint !== '' && !fingerprints.includes(fingerprint));
}

/** The FROM and WHERE of a holding's rows, given its tenant as $1 and its fingerprint as $2. */
export function rowsOf(kind: StoredSecret): string {
  return `FROM ${kind.table} WHERE ${tenantColumnOf(kind)} = $1 AND ${kind.column} <> '' AND ${fingerprintIn(kind)} = $2`;
}

export async function discard(transaction: Transaction, { kind, tenantId, fingerprint }: Holding): Promise<void> {
  const sql = `SELECT ${kind.column} AS value ${rowsOf(kind)}`;
  await kind.discard(
    transaction,
    pluck(await transaction.query<{ value: string }>(sql, [tenantId, fingerprint]), 'value'),
  );
}

/** For an operator: each kind, whose it is, and what they do about its loss. */
export function describeLoss(holdings: Holding[]): string {
  const kinds = [...new Set(pluck(holdings, 'kind'))];
  return kinds
    .map((kind) => {
      const tenantIds = new Set(holdings.flatMap((holding) => (holding.kind === kind ? [holding.tenantId] : [])));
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
