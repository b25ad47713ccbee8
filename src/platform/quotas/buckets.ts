import { isStaff, type Principal } from '../access/principal';
import type { Transaction } from '../database/transaction';
import { indexBy, present } from '../values/collections';
import { MINUTE_MS } from '../values/dates';
import { Tenant } from '../writer/tenant.entity';
import { QuotaBucket } from './quota-bucket.entity';

export const MAX_REQUESTS_PER_MINUTE = 1_000_000_000;

// A crash may forget a moment's requests. A frozen server loses the lock before the others give up waiting.
const SETTINGS =
  "SELECT set_config('synchronous_commit', 'off', true), set_config('idle_in_transaction_session_timeout', '3s', true)";

/** How full a bucket is. */
export interface Level {
  perMinute: number;
  tokens: number;
}

/** The tenant's quota may have been lowered since the principal's was set. */
export function quotaOf(principal: Principal, tenant: Tenant): number {
  return Math.min(principal.requestsPerMinute ?? Infinity, tenant.requestsPerMinute);
}

/** A customer, in a browser, cannot take the last tenth of its tenant's bucket, so it cannot lock the firm out. */
export function withinReach(principal: Principal, { perMinute, tokens }: Level): Level {
  return { perMinute, tokens: isStaff(principal) ? tokens : tokens - Math.floor(perMinute / 10) };
}

export function refilled({ perMinute, tokens }: Level, elapsedMs: number): Level {
  return { perMinute, tokens: Math.min(perMinute, tokens + (Math.max(0, elapsedMs) * perMinute) / MINUTE_MS) };
}

export function levelAt(now: Date, perMinute: number, bucket: QuotaBucket | undefined): Level {
  if (!bucket) return { perMinute, tokens: perMinute };
  return refilled({ perMinute, tokens: bucket.tokens }, now.getTime() - bucket.countedAt.getTime());
}

export function secondsUntil(wanted: number, { perMinute, tokens }: Level): number {
  return Math.max(0, Math.ceil(((wanted - tokens) * 60) / perMinute));
}

/** Locks the buckets of the tenant and of these principals, and stores the levels as `change` leaves them. */
export async function changeBuckets<Result>(
  transaction: Transaction,
  principals: Principal[],
  change: (levels: Map<string, Level>) => Result,
): Promise<Result> {
  const { tenantId } = transaction;
  const holderIds = [tenantId, ...principals.map(({ id }) => id)];
  const [, tenant, rows] = await Promise.all([
    transaction.affectWhole(SETTINGS),
    transaction.find(Tenant, tenantId).then(present),
    transaction.paired<QuotaBucket & { now: Date }>({
      columns: [{ name: 'holder_id', type: 'text', values: holderIds }],
      sql: lockBucketsSql,
    }),
  ]);
  const { now } = present(rows.at(-1));
  const buckets = indexBy(rows, ({ holderId }) => holderId);
  const levels = new Map([[tenantId, levelAt(now, tenant.requestsPerMinute, buckets.get(tenantId))]]);
  for (const principal of principals)
    levels.set(principal.id, levelAt(now, quotaOf(principal, tenant), buckets.get(principal.id)));

  const result = change(levels);
  for (const row of rows) {
    row.tokens = present(levels.get(row.holderId)).tokens;
    if (row.countedAt < now) row.countedAt = now;
  }
  await transaction.update(QuotaBucket, rows, new Set(['tokens', 'countedAt'] as const));
  return result;
}

// In one order, so that servers cannot deadlock.
function lockBucketsSql(given: string, tenant: string): string {
  return `
    INSERT INTO quota_buckets AS item (tenant_id, holder_id, tokens, counted_at)
    SELECT ${tenant}, holder_id, ${MAX_REQUESTS_PER_MINUTE}, to_timestamp(0) FROM ${given} ORDER BY 1, holder_id <> ${tenant}
    ON CONFLICT (tenant_id, holder_id) DO UPDATE SET tokens = item.tokens
    RETURNING tenant_id AS "tenantId", holder_id AS "holderId", tokens, counted_at AS "countedAt", clock_timestamp() AS now`;
}
