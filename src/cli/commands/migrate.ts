import { Command } from 'commander';
import { migrate } from '../../database/migrate';
import { withDatabaseUrl } from '../database-access';

export function migrateCommand(): Command {
  return new Command('migrate').description('bring the database up to date, without serving').action(async () => {
    for (const name of await withDatabaseUrl(migrate)) console.log(`Applied ${name}`);
    console.log('The database is up to date.');
  });
}
