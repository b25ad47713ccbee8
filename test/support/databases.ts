import { randomBytes } from 'node:crypto';
import { Client } from 'pg';
import { migrate } from '../../src/platform/database/migrate';
import { eventually } from './eventually';

interface Node {
  host: string;
  port: number;
}

/** An empty database. If TEST_DATABASE_URL names a Citus coordinator, this one gets the same workers. */
export async function createDatabase(name: string) {
  const workers = citusWorkers();
  const url = urlOf(name);
  await onEveryNode(`CREATE DATABASE ${name}`);
  if (workers.length > 0) {
    const nodes = [url, ...workers.map((worker) => urlOf(name, worker))];
    await Promise.all(nodes.map((node) => run(node, 'CREATE EXTENSION citus')));
    // Adding a node rewrites its roles, which another test file may be doing at the same moment.
    for (const { host, port } of workers)
      await eventually(() => run(url, 'SELECT citus_add_node($1, $2)', [host, port]));
  }
  return url;
}

/** A database with every table and no tenant. */
export async function createMigratedDatabase(name: string) {
  const template = process.env.TEST_TEMPLATE;
  if (template) await onEveryNode(`CREATE DATABASE ${name} TEMPLATE ${template}`);
  else await migrate(await createDatabase(name), { citus: citusWorkers().length > 0 });
  return urlOf(name);
}

/** Once for a run, since a copy is far quicker than the migrations. */
export async function createTemplate() {
  const name = `template_${randomBytes(6).toString('hex')}`;
  await createMigratedDatabase(name);
  // A database cannot be copied while anyone is connected to it, as Citus's own daemon is.
  await onEveryNode(`ALTER DATABASE ${name} ALLOW_CONNECTIONS false`);
  await onEveryNode(`SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '${name}'`);
  process.env.TEST_TEMPLATE = name;
}

export async function dropTemplate() {
  const name = process.env.TEST_TEMPLATE;
  delete process.env.TEST_TEMPLATE;
  if (name) await dropDatabase(name);
}

/** For a cluster that is thrown away. Tests that crash PostgreSQL have one of their own. */
export async function stopWaitingForDisk() {
  for (const setting of ['fsync', 'full_page_writes']) await onEveryNode(`ALTER SYSTEM SET ${setting} = off`);
  await onEveryNode('SELECT pg_reload_conf()');
}

export async function dropDatabase(name: string) {
  await onEveryNode(`DROP DATABASE ${name} WITH (FORCE)`);
}

/** Once for a run, so that test files know before they declare their tests. */
export async function findCitusWorkers() {
  const url = process.env.TEST_DATABASE_URL!;
  if ((await run(url, "SELECT FROM pg_extension WHERE extname = 'citus'")).length === 0) return;
  const sql = 'SELECT node_name AS host, node_port::integer AS port FROM citus_get_active_worker_nodes()';
  process.env.TEST_CITUS_WORKERS = JSON.stringify(await run(url, sql));
}

export function citusWorkers(): Node[] {
  return JSON.parse(process.env.TEST_CITUS_WORKERS ?? '[]');
}

async function onEveryNode(sql: string) {
  await run(process.env.TEST_DATABASE_URL!, sql);
  for (const worker of citusWorkers()) await run(urlOf('postgres', worker), sql);
}

function urlOf(database: string, node?: Node) {
  const url = process.env.TEST_DATABASE_URL!.replace(/^([^/]*\/\/[^/]*)\/[^?]*/, `$1/${database}`);
  return node ? Object.assign(new URL(url), { hostname: node.host, port: node.port }).href : url;
}

async function run(url: string, sql: string, values?: unknown[]) {
  const client = new Client(url);
  await client.connect();
  return (await client.query(sql, values).finally(() => client.end())).rows;
}
