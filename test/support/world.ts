import { randomBytes } from 'node:crypto';
import { Client } from 'pg';
import { pino } from 'pino';
import { readConfiguration } from '../../src/cli/configuration';
import { type OpenServices, openServices } from '../../src/cli/services';
import { createTenant } from '../../src/features/tenants/create-tenant';
import { startServer } from '../../src/platform/http/server';
import type { Job } from '../../src/platform/jobs/job';
import { Worker } from '../../src/platform/jobs/worker';
import { parseCurrency } from '../../src/platform/values/currency';
import { citusWorkers, createDatabase, createMigratedDatabase, dropDatabase } from './databases';
import { Firm } from './firm';
import { NO_STRIPE } from './no-stripe';
import { isBehindPgBouncer, startPgBouncer } from './pgbouncer';

/** Every test server has it, unless its `env` gives another or an empty one. */
export const SECRET_KEY = Buffer.alloc(32, 'test').toString('base64');

export interface TestServer {
  url: string;
  services: OpenServices;
  logs: Record<string, unknown>[];
  close(): Promise<void>;
}

interface ServerOptions {
  env?: Record<string, string>;
  clock?: () => Date;
  /** Every job, or only these. */
  worker?: boolean | Job[];
  /** Another way to the same database, such as a proxy. */
  databaseUrl?: string;
}

/** A database of its own for one test file, with real servers on loopback. */
export class World {
  databaseUrl = '';
  /** How the product reaches the database: by `databaseUrl`, unless this run is behind PgBouncer. */
  productUrl = '';
  /** The server that firms use unless told otherwise. */
  server!: TestServer;
  private readonly name = `test_${randomBytes(6).toString('hex')}`;
  private readonly cleanups = new Set<() => Promise<void>>();
  private superuser!: Client;

  /** For a process that is to share this database and its key. */
  get environment() {
    return { DATABASE_URL: this.productUrl, QUITTANCE_SECRET_KEY: SECRET_KEY, ...NO_STRIPE };
  }

  async open(options: ServerOptions) {
    await this.useDatabase(await createMigratedDatabase(this.name));
    this.server = await this.startServer(options);
  }

  /** An empty database, for a test that fills it and starts the server itself. */
  async createDatabase() {
    await this.useDatabase(await createDatabase(this.name));
  }

  private async useDatabase(url: string) {
    const pooler = isBehindPgBouncer ? await startPgBouncer(url) : undefined;
    if (pooler) this.cleanups.add(pooler.stop);
    this.databaseUrl = url;
    this.productUrl = pooler?.url ?? url;
    this.superuser = await this.connect();
    // Compiling a statement that copies rows takes longer than running it.
    await this.sql('SET jit = off');
    // Tests cause failures with triggers of their own.
    if (citusWorkers().length > 0) await this.sql('SET citus.enable_unsafe_triggers = on');
  }

  async close() {
    for (const cleanup of [...this.cleanups].reverse()) await cleanup();
    await dropDatabase(this.name);
  }

  async startServer({
    env,
    clock,
    worker = false,
    databaseUrl = this.productUrl,
  }: ServerOptions = {}): Promise<TestServer> {
    const logs: TestServer['logs'] = [];
    const logger = pino({}, { write: (line) => logs.push(JSON.parse(line)) });
    const configuration = readConfiguration({ ...this.environment, DATABASE_URL: databaseUrl, PORT: '0', ...env });
    const services = await openServices(databaseUrl, configuration, logger, clock);
    const server = await startServer(services);
    const background = worker ? new Worker(services, worker === true ? undefined : worker) : undefined;
    const close = async () => {
      if (!this.cleanups.delete(close)) return;
      await server.close();
      await background?.stop();
      await services.close();
    };
    this.cleanups.add(close);
    return { url: server.url, services, logs, close };
  }

  /** A new tenant, as seen with its admin key. */
  async newFirm({ name = 'Test Firm', currency = 'USD', timeZone = 'UTC', requestsPerMinute = 1_000_000_000 } = {}) {
    const settings = { name, currency: parseCurrency(currency), timeZone, requestsPerMinute };
    const { database, keyring } = this.server.services;
    const { tenantId, apiKey } = await createTenant(database, settings, keyring);
    return new Firm(this.server.url, apiKey, tenantId);
  }

  /** A superuser's connection of its own, to hold locks or to tamper. */
  async connect() {
    const client = new Client(this.databaseUrl);
    await client.connect();
    this.cleanups.add(() => client.end());
    return client;
  }

  /** Runs SQL as a superuser. */
  async sql(text: string, values?: unknown[]) {
    return (await this.superuser.query(text, values)).rows;
  }

  /** `sql`, going round every trigger and foreign key, on Citus's workers too. */
  async tamper(text: string, values?: unknown[]) {
    await this.sql("BEGIN; SET LOCAL citus.propagate_set_commands = 'local'");
    await this.sql('SET LOCAL session_replication_role = replica');
    return this.sql(text, values).finally(() => this.sql('COMMIT'));
  }
}

/** Call at the top of a test file. */
export function useWorld(options: ServerOptions = {}) {
  const world = new World();
  beforeAll(() => world.open(options));
  afterAll(() => world.close());
  return world;
}
