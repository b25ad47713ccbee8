import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '../support/eventually';
import { runCli, serve, startProcess, stopProcesses } from '../support/process';
import { ask, sentInvoice, settle } from './requests';

let environment: { QUITTANCE_DATA_DIR: string };
let lockFile: string;

beforeEach(() => {
  environment = { QUITTANCE_DATA_DIR: mkdtempSync('/tmp/quittance-cli-') };
  lockFile = join(environment.QUITTANCE_DATA_DIR, 'postgres', 'postmaster.pid');
});

afterEach(async () => {
  await stopProcesses();
  rmSync(environment.QUITTANCE_DATA_DIR, { recursive: true });
});

function killPostgres() {
  process.kill(Number.parseInt(readFileSync(lockFile, 'utf8')), 'SIGKILL');
}

async function createTenant(name: string) {
  return JSON.parse((await runCli(['tenant', 'create', '--name', name, '--json'], environment)).stdout);
}

test('a payment survives kill -9 of the server, of PostgreSQL and of both', async () => {
  let server = await serve(environment);
  const { apiKey } = server;
  const invoiceId = await sentInvoice(server);
  const { payment } = await settle(server, invoiceId);
  const settleAgain = () => settle({ url: server.url, apiKey }, invoiceId);

  await server.stop('SIGKILL');
  server = await serve(environment);
  expect(server.apiKey).toBeUndefined();
  expect(await settleAgain()).toEqual({ replayed: true, payment });

  await server.stop('SIGKILL');
  killPostgres();
  server = await serve(environment);
  expect(await settleAgain()).toEqual({ replayed: true, payment });

  killPostgres();
  await server.waitForOutput(/the local cluster is down/);
  expect(await eventually(settleAgain)).toEqual({ replayed: true, payment });

  expect(await server.stop()).toMatchObject({ code: 0 });
  expect(existsSync(lockFile)).toBe(false);
});

test('servers that start together share one cluster, which outlasts all but the last', async () => {
  const [last, ...others] = await Promise.all([1, 2, 3].map(() => serve(environment)));
  const keys = [last!, ...others].flatMap(({ apiKey }) => apiKey ?? []);
  expect(keys).toHaveLength(1);
  expect(readdirSync(environment.QUITTANCE_DATA_DIR).sort()).toEqual(['postgres', 'postgres.log', 'secret.key']);

  await Promise.all(others.map((server) => server.stop()));
  expect(await sentInvoice({ url: last!.url, apiKey: keys[0] })).toMatch(/^inv_/);
  expect((await last!.stop()).stdout).not.toContain('the local cluster is down');
  expect(existsSync(lockFile)).toBe(false);
});

test('other commands find the cluster, running or not, and leave it as they found it', async () => {
  const before = await createTenant('Before');
  expect(existsSync(lockFile)).toBe(false);
  const shown = await startProcess('npm', ['run', 'typeorm', '--', 'migration:show'], environment).exited;
  expect(shown.stdout).toContain('[X]');
  expect(existsSync(lockFile)).toBe(false);

  const { url } = await serve(environment);
  const during = await createTenant('During');
  expect(await ask({ url, ...before }, '{ tenant { name } }')).toEqual({ tenant: { name: 'Before' } });
  expect(await ask({ url, ...during }, '{ tenant { name } }')).toEqual({ tenant: { name: 'During' } });
});

test('npm start serves, and a SIGTERM to npm stops the server and its cluster', async () => {
  const npm = startProcess('npm', ['start'], environment);
  const [, url] = await npm.waitForOutput(/ready at (\S+)/);
  expect((await fetch(`${url}/readyz`)).status).toBe(200);
  expect(await npm.stop()).toMatchObject({ code: 0 });
  expect(existsSync(lockFile)).toBe(false);
});
