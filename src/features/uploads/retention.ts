// An upload lasts for a day, unless a record keeps it. That record also names it in a foreign key.
import type { Transaction } from '../../platform/database/transaction';
import { type Job, queryAllTenants } from '../../platform/jobs/job';
import { HOUR_MS } from '../../platform/values/dates';
import type { MediaType } from './file-types';

export const UNUSED_KEPT_HOURS = 24;

export function expiryFrom(now: Date): Date {
  return new Date(now.getTime() + UNUSED_KEPT_HOURS * HOUR_MS);
}

/** Stores it until it is released. False, with nothing written, if there is no such file of one of these types. */
export async function keepUpload(transaction: Transaction, id: string, types: readonly MediaType[]): Promise<boolean> {
  const rows = await transaction.query(
    'UPDATE uploads SET expires_at = NULL WHERE tenant_id = $1 AND id = $2 AND media_type = ANY ($3) RETURNING id',
    [transaction.tenantId, id, types],
  );
  return rows.length > 0;
}

/** For when the last record that used it has stopped. */
export async function releaseUpload(transaction: Transaction, id: string, now: Date): Promise<void> {
  await transaction.query('UPDATE uploads SET expires_at = $3 WHERE tenant_id = $1 AND id = $2', [
    transaction.tenantId,
    id,
    expiryFrom(now),
  ]);
}

export const pruneUploads: Job = {
  name: 'prune-uploads',
  findDue: ({ database, clock }) =>
    queryAllTenants(database, 'SELECT DISTINCT tenant_id AS "tenantId" FROM uploads WHERE expires_at <= $1', [clock()]),

  // A file that is being kept is locked, and the condition is checked again once it is free.
  async run({ database, clock }, { tenantId }) {
    await database.run('background', tenantId, (transaction) =>
      transaction.query('DELETE FROM uploads WHERE tenant_id = $1 AND expires_at <= $2', [tenantId, clock()]),
    );
    return undefined;
  },
};
