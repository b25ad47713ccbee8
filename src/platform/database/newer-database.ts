import { readdirSync } from 'node:fs';
import { DataSource, MigrationExecutor, type QueryRunner } from 'typeorm';
import { BadInputError } from '../values/errors';
import { dataSourceOptions, EXTENSION, MIGRATIONS_DIRECTORY } from './data-source';

const KNOWN_MIGRATIONS = readdirSync(MIGRATIONS_DIRECTORY).filter((file) => file.endsWith(EXTENSION)).length;

/** Fails once a later version has migrated the database. Until its transaction ends, no migration starts. */
export const REFUSE_IF_OUTDATED = `CALL refuse_if_newer(${KNOWN_MIGRATIONS})`;

/** Waits for running servers' writes and holds later ones up, so that none lands between two steps of a migration. */
export async function holdWrites(runner: QueryRunner): Promise<void> {
  await runner.query('LOCK TABLE migrations');
  // Version 0.1 does not read `migrations`.
  await runner.query('LOCK TABLE book_heads IN EXCLUSIVE MODE');
}

export async function refuseNewerDatabase(dataSource: DataSource, executor: MigrationExecutor): Promise<void> {
  const known = new Set(dataSource.migrations.map((migration) => migration.constructor.name));
  const unknown = (await executor.getExecutedMigrations()).find(({ name }) => !known.has(name));
  if (unknown) {
    throw new BadInputError(
      `The database is newer than this version of Quittance: it has migration ${unknown.name}. Upgrade Quittance.`,
    );
  }
}

/** For a command that does not migrate. It writes nothing. */
export async function requireSameVersion(url: string): Promise<void> {
  const dataSource = await new DataSource(dataSourceOptions(url)).initialize();
  await dataSource
    .transaction(async ({ queryRunner }) => {
      // Only its owner can read `migrations` without this.
      await queryRunner?.query("SET LOCAL quittance.maintenance = 'on'");
      const executor = new MigrationExecutor(dataSource, queryRunner);
      await refuseNewerDatabase(dataSource, executor);
      if ((await executor.getPendingMigrations()).length > 0) {
        throw new BadInputError('The database is older than this version of Quittance. Run quittance migrate first.');
      }
    })
    .finally(() => dataSource.destroy());
}
