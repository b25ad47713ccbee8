import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { migrate } from '../../database/migrate';
import { BadInputError } from '../../values/errors';
import { withPostgresTools } from './postgres-tools';

// Hosted PostgreSQL comes with extensions whose views do not make a database used.
const ANY_TABLE = `
  SELECT pg_class.oid::regclass::text AS name FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
  WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND nspname !~ '^pg_' AND nspname <> 'information_schema'
    AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = pg_class.oid AND deptype = 'e')
  LIMIT 1`;

/** Loads a backup into an empty database, all of it or none, and brings it up to this version. */
export async function restore(url: string, file: string): Promise<void> {
  if (!existsSync(file)) throw new BadInputError(`There is no file ${file}.`);
  const archive = resolve(file);

  await withPostgresTools(url, async (tools) => {
    const [table] = await tools.query<{ name: string }>(ANY_TABLE);
    if (table) {
      throw new BadInputError(
        `The database is not empty: it has the table ${table.name}. Nothing was changed. Restore into a new database, or a new QUITTANCE_DATA_DIR, before starting a server on it.`,
      );
    }
    if (!/ TABLE DATA \S+ book_heads /.test(await tools.run('pg_restore', ['--list', archive]))) {
      throw new BadInputError(`${file} is not a backup of Quittance.`);
    }
    // An empty name leaves the choice of database to the environment.
    await tools.run('pg_restore', ['--dbname=', '--single-transaction', '--no-owner', '--no-privileges', archive]);
  });
  // This also makes what a backup leaves out: the server's role, its grants and the worker's queue.
  await migrate(url);
  await withPostgresTools(url, (tools) => tools.query('ANALYZE'));
}
