import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { findPostgresProgram } from '../../src/platform/database/local-cluster/binaries';
import { addTenant, verifyAll } from '../support/operator';
import { emptyDatabase, runCli, sql } from '../support/process';

const directory = mkdtempSync('/tmp/quittance-shared-');
afterAll(() => rmSync(directory, { recursive: true }));

/** A database as a host such as Supabase hands it over, whose one user has this name. */
async function hostedDatabase(user: string) {
  const url = await emptyDatabase();
  await sql(
    url,
    `CREATE SCHEMA "Host Auth";
     CREATE TABLE "Host Auth".users AS SELECT '${user}' AS name;
     CREATE EXTENSION pgcrypto SCHEMA "Host Auth";
     CREATE FUNCTION "Host Auth".watch() RETURNS event_trigger LANGUAGE plpgsql AS 'BEGIN END';
     CREATE EVENT TRIGGER host_watch ON sql_drop EXECUTE FUNCTION "Host Auth".watch()`,
  );
  return url;
}

function inSchema(url: string, schema: string) {
  return `${url}${url.includes('?') ? '&' : '?'}options=-c%20search_path%3D${schema}`;
}

async function succeed(args: string[], DATABASE_URL: string) {
  const { code, stdout, stderr } = await runCli(args, { DATABASE_URL });
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  return stdout;
}

function contentsOf(file: string) {
  return execFileSync(findPostgresProgram('pg_restore'), ['--file=-', file], { encoding: 'utf8' });
}

test('backup and restore leave a host’s schemas alone, even if a file holds them', async () => {
  const source = await hostedDatabase('source user');
  await addTenant(source);
  const [ours, whole] = [join(directory, 'ours.dump'), join(directory, 'whole.dump')];
  await succeed(['backup', ours], source);
  expect(contentsOf(ours)).not.toMatch(/Host Auth|source user|pgcrypto|host_watch/);
  execFileSync(findPostgresProgram('pg_dump'), ['--format=custom', `--file=${whole}`, source]);

  const verdict = await verifyAll(source);
  for (const file of [ours, whole]) {
    const target = await hostedDatabase('target user');
    await succeed(['restore', file], target);
    expect(await verifyAll(target)).toEqual(verdict);
    expect(await sql(target, 'TABLE "Host Auth".users')).toEqual([{ name: 'target user' }]);
  }
}, 600_000);

test('books in a schema of their own are restored beside the host’s tables in public', async () => {
  const [source, target] = [await emptyDatabase('owner'), await emptyDatabase('owner')];
  for (const url of [source, target]) await sql(url, 'CREATE TABLE host_orders (); CREATE TABLE migrations ()');
  await sql(source, 'CREATE SCHEMA books');
  await succeed(['tenant', 'create', '--name', 'Test Firm'], inSchema(source, 'books'));
  const file = join(directory, 'books.dump');
  await succeed(['backup', file], inSchema(source, 'books'));
  expect(contentsOf(file)).not.toContain('host_orders');

  const { stderr } = await runCli(['restore', file], { DATABASE_URL: target });
  expect(stderr).toMatch(/backup is of the schema books.*search_path/);
  expect(await sql(target, "SELECT FROM pg_namespace WHERE nspname = 'books'")).toEqual([]);
  await succeed(['restore', file], inSchema(target, 'books'));
  const { tenants } = JSON.parse(await succeed(['verify', '--json'], inSchema(target, 'books')));
  expect(tenants).toEqual(await verifyAll(inSchema(source, 'books')));
}, 600_000);
