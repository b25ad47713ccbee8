import { Client } from 'pg';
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
