import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { escapeIdentifier } from 'pg';
import { migrate } from '../../platform/database/migrate';
import { holdOutbound, releaseOutbound } from '../../platform/jobs/outbound-hold';
import { BadInputError } from '../../platform/values/errors';
import { reportStep } from '../progress';
import { type PostgresTools, withPostgresTools } from './postgres-tools';

// Hosted PostgreSQL comes with extensions whose views do not make a schema used.
const ANY_TABLE = `
  SELECT pg_class.oid::regclass::text AS name FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
  WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND nspname = current_schema()
    AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = pg_class.oid AND deptype = 'e')
  LIMIT 1`;

/** Loads a backup into an empty schema, all of it or none, and brings it up to this version. Outbound work is held. */
export async function restore(url: string, file: string): Promise<void> {
  if (!existsSync(file)) throw new BadInputError(`There is no file ${file}.`);
  const archive = resolve(file);

  await withPostgresTools(url, async (tools) => {
    const schema = / TABLE DATA (.+) book_heads /.exec(await tools.run('pg_restore', ['--list', archive]))?.[1];
    if (schema === undefined) throw new BadInputError(`${file} is not a backup of Quittance.`);

    // A refusal ends the connection, which rolls this back.
    await tools.administer('BEGIN');
    await provideEmptySchema(tools, schema);
    await holdOutbound(tools);
    await tools.administer('COMMIT');

    const scope = [`--schema=${schema}`, '--no-owner', '--no-privileges', '--no-publications'];
    try {
      // An empty name leaves the choice of database to the environment.
      await tools.run('pg_restore', ['--dbname=', '--single-transaction', ...scope, archive]);
    } catch (error) {
      if ((await tools.administer(ANY_TABLE)).length === 0) await releaseOutbound(tools);
      throw error;
    }
  });
  // This also makes what a backup leaves out: the server's role and its grants.
  await migrate(url, { report: reportStep });
  await withPostgresTools(url, (tools) => tools.administer('ANALYZE'));
}

/** pg_restore cannot rename a schema, so the backup's must be the one that this connection uses. */
async function provideEmptySchema(tools: PostgresTools, schema: string): Promise<void> {
  if ((await tools.administer('SELECT FROM pg_namespace WHERE nspname = $1', [schema])).length === 0) {
    await tools.administer(`CREATE SCHEMA ${escapeIdentifier(schema)}`);
  }
  if ((await tools.administer('SELECT WHERE current_schema() = $1', [schema])).length === 0) {
    const options = encodeURIComponent(`-c search_path=${escapeIdentifier(schema)}`);
    throw new BadInputError(
      `The backup is of the schema ${schema}, which this connection does not use. Nothing was changed. Add options=${options} to the query of DATABASE_URL.`,
    );
  }
  const [table] = await tools.administer<{ name: string }>(ANY_TABLE);
  if (table) {
    throw new BadInputError(
      `The schema ${schema} is not empty: it has the table ${table.name}. Nothing was changed. Restore into a new database, or a new QUITTANCE_DATA_DIR, before starting a server on it.`,
    );
  }
}
