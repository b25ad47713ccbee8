import { DataSource, MigrationExecutor } from 'typeorm';
import { BadInputError } from '../values/errors';
import { dataSourceOptions } from './data-source';

export async function refuseNewerDatabase(dataSource: DataSource, executor: MigrationExecutor): Promise<void> {
  const known = new Set(dataSource.migrations.map((migration) => migration.constructor.name));
  const unknown = (await executor.getExecutedMigrations()).find(({ name }) => !known.has(name));
  if (unknown) {
    throw new BadInputError(
      `The database is newer than this version of Quittance: it has migration ${unknown.name}. Upgrade Quittance.`,
    );
  }
}

/** The same check, for a command that does not migrate. It writes nothing to a database that was ever migrated. */
export async function refuseNewerDatabaseAt(url: string): Promise<void> {
  const dataSource = await new DataSource(dataSourceOptions(url)).initialize();
  await refuseNewerDatabase(dataSource, new MigrationExecutor(dataSource)).finally(() => dataSource.destroy());
}
