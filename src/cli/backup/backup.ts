import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { open, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { BadInputError } from '../../values/errors';
import { withPostgresTools } from './postgres-tools';

/** Saves every tenant's books, from one snapshot, in a file that only this user can read. */
export async function backUp(url: string, file: string): Promise<void> {
  if (existsSync(file)) throw new BadInputError(`${file} already exists. Name a new file.`);
  const directory = dirname(file);
  if (!existsSync(directory)) throw new BadInputError(`There is no directory ${directory}.`);

  await withPostgresTools(url, async (tools) => {
    // pg_dump would read the shards at different moments, and row-level security could hide their rows from it.
    if ((await tools.query("SELECT WHERE to_regclass('pg_dist_partition') IS NOT NULL")).length > 0) {
      throw new BadInputError('This database is on Citus. Back up every node, with citus_create_restore_point().');
    }
    const tables = await tools.query("SELECT WHERE to_regclass('tenants') IS NOT NULL");
    if (tables.length === 0 || (await tools.query('SELECT FROM tenants LIMIT 1')).length === 0) {
      throw new BadInputError('This database holds no books. Check DATABASE_URL and QUITTANCE_DATA_DIR.');
    }

    // The file gets its name only once it is whole and on disk.
    const draft = join(directory, `.${basename(file)}.${randomBytes(4).toString('hex')}.partial`);
    try {
      await writeFile(draft, '', { flag: 'wx', mode: 0o600 });
      // The worker's jobs are only wake-ups, which its sweep makes again. Restored, some would come back locked.
      const scope = ['--enable-row-security', '--exclude-schema=graphile_worker', '--no-privileges'];
      await tools.run('pg_dump', ['--format=custom', ...scope, `--file=${draft}`]);
      await rename(draft, file);
      await flush(directory);
    } finally {
      await rm(draft, { force: true });
    }
  });
}

async function flush(directory: string): Promise<void> {
  const handle = await open(directory);
  await handle.sync().finally(() => handle.close());
}
