import { LRUCache } from 'lru-cache';
import { Coalescer } from '../../platform/database/coalescer';
import type { Database } from '../../platform/database/database';
import type { EntityClass } from '../../platform/database/entity';
import type { Transaction } from '../../platform/database/transaction';
import { indexBy } from '../../platform/values/collections';
import { hashSecret, tenantIdIn } from './secrets';

const FRESH_FOR_MS = 500;
const MAX_REMEMBERED = 10_000;

interface Hashed {
  secretHash: Buffer | null;
}

/** Finds the row behind a secret of one kind. Requests with the same secret share one look-up for half a second. */
export class SecretLookUp<Row extends Hashed, Found extends Hashed = Row> {
  private readonly recent = new LRUCache<string, Promise<Found | undefined>>({
    max: MAX_REMEMBERED,
    ttl: FRESH_FOR_MS,
  });
  // One statement at a time for all tenants: made-up secrets can then fill no pool, nor a queue ahead of real ones.
  private readonly batches = new Coalescer((secrets: string[]) =>
    this.findByHashes(
      secrets.map(hashSecret),
      secrets.map((secret) => tenantIdIn(secret, this.kind)),
    ),
  );

  constructor(
    private readonly database: Database,
    private readonly kind: string,
    private readonly entity: EntityClass<Row>,
    /** Adds to the rows or leaves some out, with every tenant in sight. */
    private readonly complete: (transaction: Transaction, rows: Row[]) => Found[] | Promise<Found[]>,
  ) {}

  find(secret: string): Promise<Found | undefined> {
    // Text that is no secret is not remembered, since it may be long.
    return (
      this.recent.get(secret) ?? (tenantIdIn(secret, this.kind) ? this.remember(secret) : Promise.resolve(undefined))
    );
  }

  async findAfresh(secret: string): Promise<Found | undefined> {
    return tenantIdIn(secret, this.kind) ? this.batches.ask(secret) : undefined;
  }

  /** One answer for each hash, in a statement of its own. */
  async findByHashes(hashes: Buffer[], tenantIds: (string | undefined)[]): Promise<(Found | undefined)[]> {
    const found = await this.database.runAcrossTenants('control', async (transaction) => {
      const table = transaction.table(this.entity);
      const rows = await transaction.query<Row>(
        `SELECT ${table.selection} FROM ${table.name} AS item WHERE secret_hash = ANY ($1) AND tenant_id = ANY ($2)`,
        [hashes, [...new Set(tenantIds)]],
      );
      return this.complete(
        transaction,
        rows.map((row) => table.hydrate(row)),
      );
    });
    const byHash = indexBy(found, ({ secretHash }) => secretHash?.toString('hex'));
    return hashes.map((hash) => byHash.get(hash.toString('hex')));
  }

  /** Later look-ups see all that has committed by now. */
  forget(): void {
    this.recent.clear();
  }

  private remember(secret: string): Promise<Found | undefined> {
    const lookUp = this.batches.ask(secret);
    this.recent.set(secret, lookUp);
    // A failure says nothing of the secret, and the caller is told to try again.
    lookUp.catch(() => this.recent.delete(secret));
    return lookUp;
  }
}
