import { LRUCache } from 'lru-cache';
import type { Database } from '../database/database';
import type { Clock } from '../values/dates';
import { ApiKey } from './api-key.entity';
import { hashSecret, tenantIdIn } from './secrets';

const FRESH_FOR_MS = 500;
const MAX_REMEMBERED_KEYS = 10_000;

/** Finds the key behind a secret. Requests with the same secret share one look-up for half a second. */
export class Authenticator {
  private readonly lookUps = new LRUCache<string, Promise<ApiKey[]>>({ max: MAX_REMEMBERED_KEYS, ttl: FRESH_FOR_MS });

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  async authenticate(secret: string): Promise<ApiKey | undefined> {
    const tenantId = tenantIdIn(secret);
    if (!tenantId) return undefined;

    let lookUp = this.lookUps.get(secret);
    if (!lookUp) {
      lookUp = this.database.run('control', tenantId, (transaction) =>
        transaction.findAll(ApiKey, 'secretHash', [hashSecret(secret)]),
      );
      this.lookUps.set(secret, lookUp);
    }
    const [key] = await lookUp;
    const hasExpired = key?.expiresAt && key.expiresAt <= this.clock();
    return key?.revokedAt || hasExpired ? undefined : key;
  }
}
