import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, chownSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { findPostgresProgram } from '../../src/platform/database/local-cluster/binaries';
import { createCluster } from '../../src/platform/database/local-cluster/create';
import { DATABASE, prepareLayout, SUPERUSER } from '../../src/platform/database/local-cluster/layout';
import { processOptions } from '../../src/platform/database/local-cluster/postmaster';
import { makeCertificates } from '../support/certificates';
import { Firm } from '../support/firm';
import { runCli, serve, sql, startCli, stopProcesses } from '../support/process';
import { ALLOW_LOOPBACK, useReceivers } from '../support/receiver';
import { register } from '../webhooks/support';

const startReceiver = useReceivers();
const certificates = makeCertificates('DNS:localhost');
// Named so that the next Jest run removes it, should this process be killed.
const directory = mkdtempSync(`/tmp/quittance-jest-${process.pid}-tls-`);
const layout = prepareLayout(directory);
const TRUST = { NODE_EXTRA_CA_CERTS: certificates.caFile };
let port: number;
let count = 0;

const urlOf = (query: string, database = DATABASE, host = 'localhost') =>
  `postgres://${SUPERUSER}@${host}:${port}/${database}?${query}`;

function control(...args: string[]) {
  const options = { ...processOptions(layout), stdio: 'ignore' as const };
  execFileSync(findPostgresProgram('pg_ctl'), ['--pgdata', layout.clusterDirectory, ...args], options);
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const address = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return address.port;
}

// It takes connections over TLS only.
beforeAll(async () => {
  createCluster(layout);
  const files = {
    'server.crt': certificates.cert,
    'server.key': certificates.key,
    'pg_hba.conf': 'hostssl all all 127.0.0.1/32 trust\n',
  };
  for (const [name, text] of Object.entries(files)) {
    const file = join(layout.clusterDirectory, name);
    writeFileSync(file, text, { mode: 0o600 });
    if (layout.account) chownSync(file, layout.account.uid, layout.account.gid);
  }
  port = await freePort();
  const settings = `ssl = on\nlisten_addresses = '127.0.0.1'\nport = ${port}\nunix_socket_directories = ''\nfsync = off\n`;
  appendFileSync(join(layout.clusterDirectory, 'postgresql.conf'), settings);
  control('start');
  await succeed(['migrate'], { DATABASE_URL: urlOf('sslmode=verify-full'), ...TRUST });
}, 600_000);

afterAll(async () => {
  await stopProcesses();
  control('stop', '--mode=immediate');
  rmSync(directory, { recursive: true });
  certificates.remove();
});

async function succeed(args: string[], environment: Record<string, string>) {
  const outcome = await runCli(args, environment);
  expect(outcome).toMatchObject({ code: 0 });
  return outcome.stdout;
}

const newFile = () => join(directory, `${count++}.dump`);

test('a server and a worker settle an invoice and announce it, and the books are saved and restored', async () => {
  const environment = { DATABASE_URL: urlOf('sslmode=verify-full'), ...TRUST, ...ALLOW_LOOPBACK };
  const { tenantId, apiKey } = JSON.parse(await succeed(['tenant', 'create', '--name', 'Firm', '--json'], environment));
  const firm = new Firm((await serve(environment, '--no-worker')).url, apiKey, tenantId);
  startCli(['worker'], environment);
  const receiver = await startReceiver();
  await register(firm, receiver, { eventTypes: ['invoice.paid'] });
  await firm.mutate('settleInvoice', { invoiceId: (await firm.invoice()).id });
  await receiver.received(1);

  const file = newFile();
  await succeed(['backup', file], environment);
  await sql(urlOf(`sslmode=verify-full&sslrootcert=${certificates.caFile}`), 'CREATE DATABASE restored');
  const target = { ...environment, DATABASE_URL: urlOf('sslmode=verify-full', 'restored') };
  await succeed(['restore', file], target);
  expect(await succeed(['verify', '--json'], target)).toBe(await succeed(['verify', '--json'], environment));
}, 600_000);

test.each([
  [
    'an authority in the URL',
    () => ({ DATABASE_URL: urlOf(`sslmode=verify-full&sslrootcert=${certificates.caFile}`) }),
  ],
  ['the mode in the environment', () => ({ DATABASE_URL: urlOf(''), PGSSLMODE: 'verify-full', ...TRUST })],
  ['no verification', () => ({ DATABASE_URL: urlOf('sslmode=no-verify') })],
  [
    'the authority verified, but not the name',
    () => ({
      DATABASE_URL: urlOf(
        `uselibpqcompat=true&sslmode=verify-ca&sslrootcert=${certificates.caFile}`,
        DATABASE,
        '127.0.0.1',
      ),
    }),
  ],
])('backup works with %s', async (_, environment) => {
  await succeed(['backup', newFile()], environment());
});

test('backup refuses a certificate that the server would refuse', async () => {
  expect(await runCli(['backup', newFile()], { DATABASE_URL: urlOf('sslmode=verify-full') })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('unable to verify'),
  });
});
