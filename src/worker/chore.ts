import type { EventType } from '../books/event-types';
import type { Services } from '../books/services';
import type { Database } from '../database/database';

/**
 * Background work for one tenant. What is due lives in our own rows, and a job only wakes the chore,
 * so a lost job costs at most the wait for the next sweep. Several workers may run it at once.
 */
export interface Chore {
  name: string;
  /** Events that wake it as soon as they commit. */
  wakeOn?: readonly EventType[];
  /** The tenants that have work due. Every sweep asks. */
  findDue(services: Services): Promise<string[]>;
  run(services: Services, tenantId: string): Promise<void>;
}

/** Wake-ups for one chore and tenant merge into the earliest. */
export async function wake(
  database: Database,
  chore: Pick<Chore, 'name'>,
  tenantId: string,
  runAt?: Date,
): Promise<void> {
  await database.administer(
    `SELECT FROM graphile_worker.add_job($1, $2, job_key => $3, max_attempts => 1,
       run_at => least(coalesce($4, now()), (SELECT run_at FROM graphile_worker.jobs WHERE key = $3 AND attempts = 0)))`,
    [chore.name, JSON.stringify({ tenantId }), `${chore.name} ${tenantId}`, runAt],
  );
}
