import { GENERIC_PLANS, NO_SORTS, planWith } from '../../platform/database/planner';
import type { Transaction } from '../../platform/database/transaction';
import { type Job, queryAllTenants } from '../../platform/jobs/job';
import { DAY_MS } from '../../platform/values/dates';
import { ENDPOINTS } from './outbox';

export const DELIVERED_KEPT_DAYS = 30;

/** Bounds the time for which the endpoint's lock is held. */
const MAX_PRUNED_AT_ONCE = 1_000;

/** The time counts from the last attempt, so a dead letter that is replayed late stays as long as any other. */
const EXPIRED = `
  SELECT id FROM webhook_deliveries AS delivery
  WHERE tenant_id = endpoint.tenant_id AND endpoint_id = endpoint.id AND status = 'DELIVERED' AND created_at < $1
    AND (SELECT max(attempted_at) FROM webhook_attempts
         WHERE tenant_id = endpoint.tenant_id AND delivery_id = delivery.id) < $1
  ORDER BY created_at`;

export const pruneWebhooks: Job = {
  name: 'prune-webhooks',
  findDue: ({ database, clock }) =>
    queryAllTenants(
      database,
      `SELECT DISTINCT tenant_id AS "tenantId" FROM webhook_endpoints AS endpoint WHERE (${EXPIRED} LIMIT 1) IS NOT NULL`,
      [keptSince(clock())],
    ),
  run: ({ database, clock }, { tenantId }) => database.run('background', tenantId, (each) => prune(each, clock())),
};

/** Deletes some of one endpoint's expired deliveries, with their attempts. It runs again until the tenant has none. */
async function prune(transaction: Transaction, now: Date): Promise<'now' | null> {
  const { tenantId } = transaction;
  await planWith(transaction, NO_SORTS, GENERIC_PLANS);
  const [endpoint] = await transaction.query<{ id: string }>(
    `SELECT id FROM webhook_endpoints AS endpoint WHERE tenant_id = $2 AND (${EXPIRED} LIMIT 1) IS NOT NULL LIMIT 1`,
    [keptSince(now), tenantId],
  );
  if (!endpoint) return null;

  // Chosen under the lock, so that none is being replayed.
  await ENDPOINTS.lock(transaction, endpoint.id);
  const [expired] = await transaction.query<{ ids: string[] }>(
    `SELECT ARRAY(${EXPIRED} LIMIT $4)::text[] AS ids FROM webhook_endpoints AS endpoint WHERE tenant_id = $2 AND id = $3`,
    [keptSince(now), tenantId, endpoint.id, MAX_PRUNED_AT_ONCE],
  );
  const values = [tenantId, expired?.ids];
  await transaction.query('DELETE FROM webhook_attempts WHERE tenant_id = $1 AND delivery_id = ANY ($2)', values);
  await transaction.query('DELETE FROM webhook_deliveries WHERE tenant_id = $1 AND id = ANY ($2)', values);
  return 'now';
}

function keptSince(now: Date): Date {
  return new Date(now.getTime() - DELIVERED_KEPT_DAYS * DAY_MS);
}
