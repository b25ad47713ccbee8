import { citusWorkers } from './databases';
import { eventually } from './eventually';
import type { World } from './world';

/** Takes a tenant's lock from outside, so that a test can line writers up behind it. */
export async function holdHeadLock(world: World, tenantId: string) {
  const client = await world.connect();
  await client.query('BEGIN');
  await client.query('SELECT FROM book_heads WHERE tenant_id = $1 FOR NO KEY UPDATE', [tenantId]);
  return {
    /** Resolves once this many writers have looked their keys up and wait for the lock. */
    waiters: (count: number) =>
      eventually(async () => {
        // A statement that is only running has no place in the line yet. On Citus that line is on a worker.
        const sql = `SELECT FROM pg_stat_activity WHERE application_name = $1 AND query LIKE '%FOR NO KEY UPDATE%'
          AND ${citusWorkers().length > 0 ? "state = 'active'" : "wait_event_type = 'Lock'"}`;
        expect(await world.sql(sql, [`quittance write ${tenantId}`])).toHaveLength(count);
      }),
    release: () => client.query('ROLLBACK'),
  };
}

/** Resolves once this many connections wait for that, on any node of Citus. */
export function untilWaiting(world: World, count: number, event: 'Lock' | 'PgSleep' = 'Lock') {
  const sql = `SELECT FROM ${citusWorkers().length > 0 ? 'citus' : 'pg'}_stat_activity
    WHERE datname = current_database() AND $1 IN (wait_event_type, wait_event)`;
  return eventually(async () => expect(await world.sql(sql, [event])).toHaveLength(count));
}
