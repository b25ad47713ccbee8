// What Stripe's jobs share, which look at a tenant again after each of its events.
import type { Database } from '../../platform/database/database';
import { type Due, queryAllTenants } from '../../platform/jobs/job';

const MIN_PAUSE_MS = 100;
const MAX_PAUSE_MS = 10_000;
/** A busy tenant with a long waiting list is looked at for a fifth of the time at most. */
const PAUSE_PER_MS_OF_WORK = 4;

export function pauseAfter(runMs: number): number {
  return Math.min(MIN_PAUSE_MS + PAUSE_PER_MS_OF_WORK * runMs, MAX_PAUSE_MS);
}

/** The tenants whose ids this query gives, each due at its next event. */
export function dueAtNextEvent(database: Database, tenantIds: string, values?: unknown[]): Promise<Due[]> {
  return queryAllTenants(
    database,
    `SELECT tenant_id AS "tenantId", 'next event' AS "when", event_sequence AS "lastSequence" FROM book_heads
     WHERE tenant_id IN (${tenantIds})`,
    values,
  );
}
