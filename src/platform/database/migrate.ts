import { DataSource, MigrationExecutor, type QueryRunner } from 'typeorm';
import { BadInputError } from '../values/errors';
import { distributeTables, isDistributed, letServerRoleLogIn, prepareForShards, requireCitus } from './citus';
import { dataSourceOptions } from './data-source';
import { holdWrites, refuseNewerDatabase } from './newer-database';
import { escapesRowSecurity, provideServerRole } from './server-role';

export interface Migrated {
  /** The names of the migrations that ran. */
  applied: string[];
  /** The tables that were sharded. */
  distributed: string[];
}

export interface MigrateOptions {
  citus?: boolean;
  /** Told as each step begins. Not for a new database, which takes no time. */
  report?: (step: string) => void;
}

/** Brings the database up to date in one transaction. Once it is on Citus, new tables are sharded unasked. */
export async function migrate(url: string, { citus = false, report }: MigrateOptions = {}): Promise<Migrated> {
  const dataSource = await new DataSource(dataSourceOptions(url)).initialize();
  const runner = dataSource.createQueryRunner();
  try {
    await runner.startTransaction('READ COMMITTED');
    // Servers that start together take turns, and the later ones find nothing to do.
    await runner.query("SELECT pg_advisory_xact_lock(hashtext('quittance migrate'))");
    await prepareForShards(runner);
    // If this process is killed, PostgreSQL gives up its statement and its locks without finishing it first.
    await runner.query("SET LOCAL client_connection_check_interval = '1s'");
    // Without this, row-level security would let a backfill update nothing, silently.
    await runner.query("SET LOCAL quittance.maintenance = 'on'");
    await refuseOtherEncodings(runner);
    if (citus) await requireCitus(runner);

    const executor = new MigrationExecutor(dataSource, runner);
    await refuseNewerDatabase(dataSource, executor);
    const pending = await executor.getPendingMigrations();
    const isUpgrade = pending.length > 0 && (await runner.hasTable('book_heads'));
    if (isUpgrade) await holdWrites(runner);
    for (const [index, migration] of pending.entries()) {
      if (isUpgrade) report?.(`Migrating ${index + 1} of ${pending.length}: ${migration.name.replace(/\d+$/, '')}`);
      await executor.executeMigration(migration);
    }

    const isSharded = citus || (await isDistributed(runner));
    if (isUpgrade && !isSharded) await analyzeLargeTables(runner, 'pg_relation_size');
    const distributed = isSharded ? await distributeTables(runner) : [];
    if (await escapesRowSecurity(runner)) {
      await provideServerRole(runner);
      if (isSharded) await letServerRoleLogIn(runner);
    }
    await runner.commitTransaction();
    // Citus tells no sizes in a transaction that has changed its shards.
    if (isUpgrade && isSharded) await analyzeLargeTables(runner, 'citus_relation_size');
    return { applied: pending.map(({ name }) => name), distributed };
  } finally {
    // Closing the connection rolls back whatever did not commit.
    await dataSource.destroy();
  }
}

/** A rewritten or added column has no statistics, and nothing else would gather them until the table has grown. */
async function analyzeLargeTables(
  runner: QueryRunner,
  sizeOf: 'pg_relation_size' | 'citus_relation_size',
): Promise<void> {
  const tables = (await runner.query(`
    SELECT polrelid::regclass::text AS name, ${sizeOf}(polrelid) > 1e6 AS "isLarge" FROM pg_policy
    WHERE polname = 'tenant_isolation' AND pg_table_is_visible(polrelid)`)) as { name: string; isLarge: boolean }[];
  for (const { name, isLarge } of tables) if (isLarge) await runner.query(`ANALYZE ${name}`);
}

async function refuseOtherEncodings(runner: QueryRunner): Promise<void> {
  const [row] = (await runner.query('SHOW server_encoding')) as { server_encoding: string }[];
  if (row && row.server_encoding !== 'UTF8') {
    throw new BadInputError(`The database's encoding is ${row.server_encoding}. Create one with ENCODING 'UTF8'.`);
  }
}
