import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from 'pg';
import { openLocalCluster } from '../../src/platform/database/local-cluster';
import { findPostgresProgram } from '../../src/platform/database/local-cluster/binaries';
import { declared } from '../../src/platform/features';
import { eventually } from '../support/eventually';
import { Firm } from '../support/firm';
import { addTenant, databaseWithTenant, serveHere, verifyAll } from '../support/operator';
import { emptyDatabase, runCli, sql, stopProcesses } from '../support/process';
import { keepBusyBooks } from '../verify/busy-books';

type Environment = Record<string, string>;

const directories: string[] = [];
function newDirectory() {
  // Under /tmp, which PostgreSQL's account can enter when the tests run as root.
  directories.push(mkdtempSync('/tmp/quittance-backup-'));
  return directories.at(-1)!;
}

const opened: { close(): Promise<void> }[] = [];
afterEach(async () => {
  await stopProcesses();
  for (const each of opened.splice(0).reverse()) await each.close();
});
afterAll(() => directories.forEach((directory) => rmSync(directory, { recursive: true, force: true })));

const PLACES = {
  superuser: async () => ({ DATABASE_URL: await emptyDatabase('superuser') }),
  // The URL's own options must not displace the one that lets pg_dump see every tenant.
  owner: async () => {
    const url = await emptyDatabase('owner');
    return { DATABASE_URL: `${url}${url.includes('?') ? '&' : '?'}options=-c%20work_mem%3D8MB` };
  },
  'local cluster': async () => ({ QUITTANCE_DATA_DIR: newDirectory() }),
} satisfies Record<string, () => Promise<Environment>>;

async function succeed(args: string[], environment: Environment) {
  const { code, stdout, stderr } = await runCli(args, environment);
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  return stdout;
}

async function urlOf({ DATABASE_URL, QUITTANCE_DATA_DIR }: Environment) {
  if (DATABASE_URL) return DATABASE_URL;
  const cluster = await openLocalCluster({ dataDirectory: QUITTANCE_DATA_DIR! });
  opened.push(cluster);
  return cluster.url;
}

test.each([
  ['owner', 'local cluster'],
  ['local cluster', 'superuser'],
  ['superuser', 'owner'],
] as const)(
  'a backup as %s, restored as %s, verifies, replays old keys and keeps cursors valid',
  async (from, to) => {
    const [source, target] = [await PLACES[from](), await PLACES[to]()];
    const sourceUrl = await urlOf(source);
    const [{ apiKey, tenantId }] = [await addTenant(sourceUrl), await addTenant(sourceUrl)];
    const server = await serveHere(sourceUrl, { worker: true });
    const firm = new Firm(server.url, apiKey, tenantId);
    const { open } = await keepBusyBooks(firm);
    const settled = await firm.mutate('settleInvoice', { invoiceId: open.id }, { key: 'pay' });
    const page = (on: Firm, after?: string) =>
      on.query('query ($after: String) { invoices(first: 3, after: $after) { nodes { id } pageInfo { endCursor } } }', {
        after,
      });
    const cursor = (await page(firm)).invoices.pageInfo.endCursor;
    const secondPage = await page(firm, cursor);

    const file = join(newDirectory(), 'books.dump');
    await succeed(['backup', file], source);
    expect(statSync(file).mode & 0o777).toBe(0o600);
    const verdict = await verifyAll(sourceUrl);
    await server.close();

    await succeed(['restore', file], target);
    expect(verdict).toHaveLength(2);
    const targetUrl = await urlOf(target);
    expect(JSON.parse(await succeed(['verify', '--json'], target))).toEqual({ ok: true, tenants: verdict });
    const copy = await serveHere(targetUrl, { worker: true });
    const restored = firm.on(copy);
    expect(await page(restored, cursor)).toEqual(secondPage);
    expect(await restored.mutate('settleInvoice', { invoiceId: open.id }, { key: 'pay' })).toEqual({
      ...settled,
      replayed: true,
    });
    expect((await restored.invoice()).number).toBe('INV-000010');
    await copy.close();
  },
  600_000,
);

describe('with a backup at hand', () => {
  let source: { DATABASE_URL: string };
  let file: string;

  beforeAll(async () => {
    source = { DATABASE_URL: (await databaseWithTenant('owner')).DATABASE_URL };
    file = join(newDirectory(), 'books.dump');
    await succeed(['backup', file], source);
  });

  async function failure(args: string[], environment: Environment) {
    const { code, stdout, stderr } = await runCli(args, environment);
    expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
    return stderr;
  }

  test('no table hides its rows from a backup', async () => {
    const hidden = await sql(
      source.DATABASE_URL,
      `SELECT relname FROM pg_class WHERE relrowsecurity AND relnamespace = 'public'::regnamespace AND NOT EXISTS (
         SELECT FROM pg_policy WHERE polrelid = pg_class.oid AND pg_get_expr(polqual, polrelid) ~ 'quittance.maintenance'
       )`,
    );
    expect(hidden.filter(({ relname }) => !declared('leftOutOfBackups').includes(relname))).toEqual([]);
  });

  test('restore refuses a database that is not empty', async () => {
    const DATABASE_URL = await emptyDatabase();
    await sql(DATABASE_URL, 'CREATE TABLE precious ()');
    expect(await failure(['restore', file], { DATABASE_URL })).toMatch(/not empty: it has the table precious/);
  });

  test('a cut-off file or another database’s dump restores nothing', async () => {
    const DATABASE_URL = await emptyDatabase();
    const [cut, foreign] = [`${file}.cut`, `${file}.foreign`];
    writeFileSync(cut, readFileSync(file).subarray(0, -40));
    execFileSync(findPostgresProgram('pg_dump'), ['--format=custom', `--file=${foreign}`, DATABASE_URL]);

    expect(await failure(['restore', cut], { DATABASE_URL })).toMatch(/pg_restore: error/);
    expect(await failure(['restore', foreign], { DATABASE_URL })).toMatch(/not a backup of Quittance/);
    expect(await sql(DATABASE_URL, "SELECT FROM pg_tables WHERE schemaname = 'public'")).toEqual([]);
    expect(await sql(DATABASE_URL, "SELECT FROM pg_namespace WHERE nspname ~ 'quittance'")).toEqual([]);
  });

  test('backup overwrites nothing, and refuses a database without books', async () => {
    const before = readFileSync(file);
    expect(await failure(['backup', file], source)).toMatch(/already exists/);
    expect(readFileSync(file)).toEqual(before);
    expect(await failure(['backup', `${file}.2`], { DATABASE_URL: await emptyDatabase() })).toMatch(/no books/);
  });

  test('a backup that fails midway leaves no file', async () => {
    const directory = newDirectory();
    const blocker = new Client(source.DATABASE_URL);
    await blocker.connect();
    try {
      await blocker.query('BEGIN; LOCK TABLE movements');
      const outcome = failure(['backup', join(directory, 'books.dump')], source);
      const waiting = `SELECT pg_terminate_backend(pid) FROM pg_stat_activity
        WHERE datname = current_database() AND application_name = 'pg_dump' AND wait_event_type = 'Lock'`;
      await eventually(async () => expect(await sql(source.DATABASE_URL, waiting)).toHaveLength(1));
      expect(await outcome).toMatch(/pg_dump: error/);
      expect(readdirSync(directory)).toEqual([]);
    } finally {
      await blocker.end();
    }
  });
});
