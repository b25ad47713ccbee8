import { setTimeout } from 'node:timers/promises';
import { Pool, type PoolClient, type PoolConfig } from 'pg';
import { causeOf } from './errors';

export const CONNECT_TIMEOUT_MS = 10_000;
/** Connections that no pool grows into. They are for other pools' first ones, a backup and the operator. */
const HEADROOM = 5;
const COUNT_INTERVAL_MS = 2_000;
const IDLE_MS = { roomy: 10_000, crowded: 100 };
const MAX_RETRY_DELAY_MS = 100;

// Gives no row through a pooler, which makes its process ids up, and does the queueing itself.
const FREE_CONNECTIONS = `
  SELECT least(
    current_setting('max_connections')::integer - current_setting('superuser_reserved_connections')::integer
      - coalesce(current_setting('reserved_connections', true)::integer, 0) - count(*),
    (SELECT nullif(rolconnlimit, -1) FROM pg_roles WHERE rolname = session_user)
      - count(*) FILTER (WHERE usename = session_user),
    (SELECT nullif(datconnlimit, -1) FROM pg_database WHERE datname = current_database())
      - count(*) FILTER (WHERE datname = current_database())
  )::integer AS free
  FROM pg_stat_activity WHERE datid IS NOT NULL AND usesysid IS NOT NULL
  HAVING pg_backend_pid() = $1`;

type Callback = (error: Error | undefined, client: PoolClient | undefined, release: () => void) => void;

/**
 * A pool that grows to `max` only while PostgreSQL has connections to spare, and shrinks when it has not. So processes
 * that know nothing of each other share a small server, and callers wait their turn.
 */
export class ElasticPool extends Pool {
  private readonly most: number;
  private countedAt = -Infinity;

  constructor(
    config: PoolConfig,
    private readonly fewest = 1,
  ) {
    super({ ...config, connectionTimeoutMillis: CONNECT_TIMEOUT_MS });
    this.most = this.options.max;
    this.on('connect', (client) => {
      this.countedAt = -Infinity;
      // While a client changes hands nobody listens, and an unheard error would end the process. Its next query fails instead.
      client.on('error', () => undefined);
    });
  }

  override connect(): Promise<PoolClient>;
  override connect(callback: Callback): void;
  override connect(callback?: Callback): Promise<PoolClient> | void {
    const taking = this.take();
    if (!callback) return taking;
    taking.then(
      (client) => callback(undefined, client, client.release.bind(client)),
      (error: unknown) => callback(error as Error, undefined, () => undefined),
    );
  }

  private async take(): Promise<PoolClient> {
    for (;;) {
      const client = await whenAdmitted(() => this.connectOrStopGrowing());
      if (performance.now() - this.countedAt > COUNT_INTERVAL_MS) await this.fit(client);
      if (this.totalCount <= this.options.max) return client;
      // One too many: close it, and wait for one of the others.
      client.release(true);
    }
  }

  private async connectOrStopGrowing(): Promise<PoolClient> {
    try {
      return await super.connect();
    } catch (error) {
      if (isFull(error)) this.resize(-1);
      throw error;
    }
  }

  private async fit(client: PoolClient): Promise<void> {
    this.countedAt = performance.now();
    try {
      const { processID } = client as PoolClient & { processID: number };
      const { rows } = await client.query<{ free: number }>(FREE_CONNECTIONS, [processID]);
      // By half, since other pools see the same room.
      if (rows[0]) this.resize(Math.floor((rows[0].free - HEADROOM) / 2));
    } catch (error) {
      client.release(true);
      throw error;
    }
  }

  private resize(growth: number): void {
    this.options.max = Math.max(this.fewest, Math.min(this.most, this.totalCount + growth));
    this.options.idleTimeoutMillis = growth < 0 ? IDLE_MS.crowded : IDLE_MS.roomy;
  }
}

/** Connects again, for a limited time, while PostgreSQL has no connection to give. */
export async function whenAdmitted<Result>(connect: () => Promise<Result>, isRefusal = isFull): Promise<Result> {
  const deadline = performance.now() + CONNECT_TIMEOUT_MS;
  for (;;) {
    try {
      return await connect();
    } catch (error) {
      if (!isRefusal(error) || performance.now() > deadline) throw error;
      await setTimeout(Math.random() * MAX_RETRY_DELAY_MS);
    }
  }
}

function isFull(error: unknown): boolean {
  return causeOf(error) === 'too_many_connections';
}
