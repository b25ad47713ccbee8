import { Command } from 'commander';
import { migrate } from '../../platform/database/migrate';
import { withDatabaseUrl } from '../database-access';
import { reportStep } from '../progress';

export const migrateCommand = new Command('migrate')
  .description('bring the database up to date, without serving')
  .option('--citus', "shard the tables by tenant over the database's Citus workers")
  .action(async (options: { citus?: boolean }) => {
    const { applied, distributed } = await withDatabaseUrl((url) => migrate(url, { ...options, report: reportStep }));
    for (const name of applied) console.log(`Applied ${name}`);
    for (const name of distributed) console.log(`Distributed ${name}`);
    console.log('The database is up to date.');
  });
