import { EventEmitter } from 'node:events';
import { escapeLiteral } from 'pg';
import { type DataSource, QueryFailedError } from 'typeorm';
import { getOrCreate } from '../values/collections';
import { UnavailableError } from '../values/errors';
import { hasCitus, settingsOnCitus } from './citus';
import { PoolDataSource } from './data-source';
import { causeOf, followsFailure, isOutage, type OutageCause, OUTAGES } from './errors';
import { REFUSE_IF_OUTDATED } from './newer-database';
import { discardOldPlans, NO_COMPILING, type PostgresSettings } from './planner';
import { type Pool, type PoolName, POOLS, READ_WRITE } from './pools';
import { ALL_TENANTS, scopeOfTenant } from './scope';
import { escapesRowSecurity, SERVER_ROLE } from './server-role';
import { Transaction } from './transaction';

export interface DatabaseOptions {
  url: string;
  /** The URL leads to a pooler that lends connections by the transaction: no prepared statements and no LISTEN. */
  transactionPooling: boolean;
}

const NETWORK_GRACE_MS = 5_000;

export class Database extends EventEmitter<{ outage: [OutageCause] }> {
  private readonly dataSources = new Map<PoolName, Promise<DataSource>>();
  private dropsPrivileges = true;
  isOnCitus = false;

  private constructor(readonly options: DatabaseOptions) {
    super();
  }

  /** Unless told otherwise, it takes any pooler for one in transaction mode, which is safe in every mode. */
  static async open({ url, transactionPooling }: { url: string; transactionPooling?: boolean }): Promise<Database> {
    const database = new Database({ url, transactionPooling: true });
    const control = await database.dataSource('control');
    database.options.transactionPooling = transactionPooling ?? (await isBehindPooler(control));
    database.dropsPrivileges = await escapesRowSecurity(control);
    database.isOnCitus = await hasCitus(control);
    return database;
  }

  /** The caller must close the transaction. */
  begin(pool: PoolName, tenantId: string, settings: PostgresSettings = {}): Promise<Transaction> {
    return this.start(pool, tenantId, {
      ...scopeOfTenant(tenantId),
      application_name: applicationName(pool, tenantId),
      ...settings,
    });
  }

  /** Starts a QueryRunner transaction. Commits it if the work succeeds and has not done so, and rolls back if it throws. */
  async run<Result>(
    pool: PoolName,
    tenantId: string,
    work: (transaction: Transaction) => Promise<Result>,
    settings?: PostgresSettings,
  ): Promise<Result> {
    return this.complete(await this.begin(pool, tenantId, settings), work);
  }

  /** `run` with every tenant's rows in sight, for the search for due work and for the operator's commands. */
  async runAcrossTenants<Result>(pool: PoolName, work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    return this.complete(await this.start(pool, '', ALL_TENANTS), work);
  }

  /** One statement as the role that logged in, outside any transaction. It must not touch tenants' tables. */
  async administer<Row>(sql: string, values: unknown[] = []): Promise<Row[]> {
    try {
      return await (await this.dataSource('control')).query<Row[]>(sql, values);
    } catch (error) {
      // Any other error is from the attempt to connect.
      throw error instanceof QueryFailedError ? error : this.unreachable(error);
    }
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.dataSources.values()].map(async (dataSource) => (await dataSource).destroy()));
  }

  private async start(name: PoolName, tenantId: string, own: PostgresSettings): Promise<Transaction> {
    let transaction: Transaction | undefined;
    try {
      const runner = (await this.dataSource(name)).createQueryRunner();
      transaction = new Transaction(runner, tenantId, {
        canPrepare: !this.options.transactionPooling,
        isOnCitus: this.isOnCitus,
        hasGenericPlans: 'plan_cache_mode' in { ...POOLS[name].settings, ...own },
      });
      await runner.startTransaction();
      const preamble = [...this.preamble(POOLS[name], own), ...discardOldPlans((await runner.connect()) as object)];
      // For each SET, Citus repeats the whole message on the worker, with the settings that it means to hold back.
      for (const sql of this.isOnCitus ? preamble : [preamble.join('; ')]) transaction.sendAhead(sql);
      return transaction;
    } catch (cause) {
      await transaction?.close();
      throw this.unreachable(cause);
    }
  }

  private unreachable(cause: unknown): UnavailableError {
    this.emit('outage', causeOf(cause));
    return new UnavailableError(OUTAGES[causeOf(cause)], { cause });
  }

  private async complete<Result>(
    transaction: Transaction,
    work: (transaction: Transaction) => Promise<Result>,
  ): Promise<Result> {
    try {
      const result = await work(transaction);
      if (transaction.isOpen) await transaction.commit();
      return result;
    } catch (thrown) {
      const error = followsFailure(thrown) ? (transaction.failure ?? thrown) : thrown;
      if (isOutage(error)) this.emit('outage', causeOf(error));
      throw error;
    } finally {
      await transaction.close();
    }
  }

  // Everything is local to the transaction, so nothing outlives it on a shared connection.
  private preamble(pool: Pool, own: PostgresSettings): string[] {
    const settings = {
      ...(this.dropsPrivileges && { role: SERVER_ROLE }),
      // Without this, a trigger takes the server for version 0.1 and refuses its writes.
      'quittance.checks_migrations': 'on',
      ...pool.settings,
      statement_timeout: String(pool.statementTimeoutMs),
      idle_in_transaction_session_timeout: String(pool.idleInTransactionTimeoutMs),
      client_min_messages: 'warning',
      DateStyle: 'ISO',
      ...NO_COMPILING,
      ...own,
    };
    return [
      `SET TRANSACTION ${pool.mode}`,
      ...Object.entries(this.isOnCitus ? settingsOnCitus(settings) : settings).map(
        ([name, value]) => `SET LOCAL ${name} = ${escapeLiteral(value)}`,
      ),
      ...(pool.mode === READ_WRITE ? [REFUSE_IF_OUTDATED] : []),
    ];
  }

  private dataSource(name: PoolName): Promise<DataSource> {
    return getOrCreate(this.dataSources, name, async () => {
      const { size, statementTimeoutMs } = POOLS[name];
      const pool = { max: size, query_timeout: statementTimeoutMs + NETWORK_GRACE_MS };
      try {
        return await new PoolDataSource(this.options.url, pool).initialize();
      } catch (error) {
        this.dataSources.delete(name);
        throw error;
      }
    });
  }
}

/** What `pg_stat_activity` shows of a transaction. */
export function applicationName(pool: PoolName, tenantId: string): string {
  const { label = pool }: Pool = POOLS[pool];
  return `quittance ${label} ${tenantId}`;
}

/**
 * PostgreSQL greets a client with the id of the process that will serve it. A pooler has
 * no one process to name, and makes an id up. Its mode cannot be seen from here.
 */
async function isBehindPooler(dataSource: DataSource): Promise<boolean> {
  const runner = dataSource.createQueryRunner();
  try {
    const { processID } = (await runner.connect()) as { processID: number };
    const strangers = (await runner.query('SELECT WHERE pg_backend_pid() <> $1', [processID])) as unknown[];
    return strangers.length > 0;
  } finally {
    await runner.release();
  }
}
