// Books that are being written on a clock of their own, as the demo's are, must not meet a worker's real one.
import type { Database } from '../database/database';
import { pluck } from '../values/collections';
import { type Due, queryAllTenants } from './job';

/** No worker's look finds the tenant until `work` has ended. */
export async function keepWorkersAway(database: Database, tenantId: string, work: () => Promise<void>): Promise<void> {
  const mark = (isLeftAlone: boolean): Promise<unknown> =>
    database.run('control', tenantId, (transaction) =>
      transaction.query('UPDATE tenants SET is_left_alone = $2 WHERE id = $1', [tenantId, isLeftAlone]),
    );
  await mark(true);
  await work().finally(() => mark(false));
}

export async function exceptLeftAlone(database: Database, found: Due[]): Promise<Due[]> {
  if (found.length === 0) return found;
  const rows = await queryAllTenants(database, 'SELECT id AS "tenantId" FROM tenants WHERE is_left_alone');
  const leftAlone = new Set(pluck(rows, 'tenantId'));
  return found.filter(({ tenantId }) => !leftAlone.has(tenantId));
}
