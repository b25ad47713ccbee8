import { LRUCache } from 'lru-cache';
import { DeniedError } from '../graphql/errors';
import { type Level, refilled, secondsUntil } from '../tenants/buckets';
import type { Clock } from '../values/dates';

export const MAX_BAD_KEYS_PER_MINUTE = 120;
const MAX_REMEMBERED_ADDRESSES = 10_000;
const FULL: Level = { perMinute: MAX_BAD_KEYS_PER_MINUTE, tokens: MAX_BAD_KEYS_PER_MINUTE };

/** A bucket for each address, charged only after a key has failed. A good key from the same address never meets it. */
export class BadKeyThrottle {
  private readonly buckets = new LRUCache<string, Level & { countedAt: number }>({ max: MAX_REMEMBERED_ADDRESSES });

  constructor(private readonly clock: Clock) {}

  /** The error to answer with, if this bad key is one too many. */
  count(address: string): DeniedError | undefined {
    const countedAt = this.clock().getTime();
    const bucket = this.buckets.get(address);
    const level = bucket ? refilled(bucket, countedAt - bucket.countedAt) : FULL;
    if (level.tokens >= 1) {
      this.buckets.set(address, { ...level, tokens: level.tokens - 1, countedAt });
      return undefined;
    }
    const message = 'This API key is unknown, revoked or expired, and too many such keys have come from this address.';
    return new DeniedError('RATE_LIMITED', message, { 'retry-after': String(secondsUntil(1, level)) });
  }
}
