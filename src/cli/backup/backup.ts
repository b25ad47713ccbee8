import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { declared } from '../../platform/features';
import { BadInputError } from '../../platform/values/errors';
import { NO_BOOKS, requireBooks } from '../database-access';
import { flushDirectory } from '../flush-directory';
import { withPostgresTools } from './postgres-tools';

const OTHER_SCHEMAS = `
  SELECT quote_ident(nspname) AS name FROM pg_namespace
  WHERE nspname !~ '^pg_' AND oid <> (SELECT relnamespace FROM pg_class WHERE oid = 'book_heads'::regclass)`;

/** Saves every tenant's books, from one snapshot, in a file that only this user can read. */
export async function backUp(url: string, file: string): Promise<void> {
  if (existsSync(file)) throw new BadInputError(`${file} already exists. Name a new file.`);
  const directory = dirname(file);
  if (!existsSync(directory)) throw new BadInputError(`There is no directory ${directory}.`);

  await withPostgresTools(url, async (tools) => {
    // pg_dump would read the shards at different moments, and row-level security could hide their rows from it.
    if ((await tools.administer("SELECT WHERE to_regclass('pg_dist_partition') IS NOT NULL")).length > 0) {
      throw new BadInputError('This database is on Citus. Back up every node, with citus_create_restore_point().');
    }
    await requireBooks(tools);
    if ((await tools.administer('SELECT FROM tenants LIMIT 1')).length === 0) throw new BadInputError(NO_BOOKS);

    // The file gets its name only once it is whole and on disk.
    const draft = join(directory, `.${basename(file)}.${randomBytes(4).toString('hex')}.partial`);
    try {
      await writeFile(draft, '', { flag: 'wx', mode: 0o600 });
      await tools.run('pg_dump', [
        '--format=custom',
        '--enable-row-security',
        '--no-privileges',
        // With --schema, the file would begin by creating `public`, at which a plain pg_restore fails.
        ...(await tools.administer<{ name: string }>(OTHER_SCHEMAS)).map(({ name }) => `--exclude-schema=${name}`),
        // Naming the built-in extension leaves out the others, and all else that is in no schema, such as event triggers.
        '--extension=plpgsql',
        ...declared('leftOutOfBackups').map((table) => `--exclude-table-data=${table}`),
        `--file=${draft}`,
      ]);
      await rename(draft, file);
      await flushDirectory(directory);
    } finally {
      await rm(draft, { force: true });
    }
  });
}
