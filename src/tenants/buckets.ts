import type { ApiKey } from './api-key.entity';
import type { QuotaBucket } from './quota-bucket.entity';
import type { Tenant } from './tenant.entity';

export const MAX_REQUESTS_PER_MINUTE = 1_000_000_000;
export const MINUTE_MS = 60_000;

/** How full a bucket is. */
export interface Level {
  perMinute: number;
  tokens: number;
}

/** The tenant's quota may have been lowered since the key was made. */
export function quotaOf(key: ApiKey, tenant: Tenant): number {
  return Math.min(key.requestsPerMinute ?? Infinity, tenant.requestsPerMinute);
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
