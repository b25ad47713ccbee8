import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { type LocalCluster, openLocalCluster } from '../../src/platform/database/local-cluster';
import { Firm } from '../support/firm';
import { addTenant } from '../support/operator';
import { emptyDatabase, runCli, serve, sql, startCli, stopProcesses } from '../support/process';
import { ALLOW_LOOPBACK, useReceivers } from '../support/receiver';

const TENANTS = 4;
const CALLERS_PER_TENANT = 6;

const startReceiver = useReceivers();
const directory = mkdtempSync('/tmp/quittance-connections-');
let cluster: LocalCluster | undefined;

afterEach(stopProcesses);
afterAll(async () => {
  await cluster?.close();
  rmSync(directory, { recursive: true });
});

/** For a plain role, which gets 17 of them. */
async function clusterOfTwenty() {
  await (await openLocalCluster({ dataDirectory: directory })).close();
  appendFileSync(join(directory, 'postgres/postgresql.conf'), 'max_connections = 20\n');
  cluster = await openLocalCluster({ dataDirectory: directory });
  await sql(cluster.url, 'CREATE ROLE books LOGIN');
  await sql(cluster.url, 'CREATE DATABASE books OWNER books');
  return cluster.url.replace('//quittance@', '//books@').replace('/quittance?', '/books?');
}

async function roleOfTwenty() {
  const url = await emptyDatabase('owner');
  await sql(process.env.TEST_DATABASE_URL!, `ALTER ROLE ${new URL(url).username} CONNECTION LIMIT 20`);
  return url;
}

test.each([
  ['max_connections', clusterOfTwenty],
  ["a role's limit", roleOfTwenty],
])('with %s at 20, two busy servers, a worker and a backup all get their turn', async (_limit, makeDatabase) => {
  const environment = { DATABASE_URL: await makeDatabase(), ...ALLOW_LOOPBACK };
  const receiver = await startReceiver();
  const tenants = [];
  while (tenants.length < TENANTS) tenants.push(await addTenant(environment.DATABASE_URL, { requestsPerMinute: 1e6 }));
  const first = await serve(environment);
  const firms = tenants.map(({ apiKey, tenantId }) => new Firm(first.url, apiKey, tenantId));
  for (const firm of firms)
    await firm.mutate('createWebhookEndpoint', { url: receiver.url, eventTypes: ['invoice.paid'] });

  const failures: unknown[] = [];
  let settled = 0;
  let isDone = false;
  async function keepBusy(firm: Firm) {
    do {
      await firm.mutate('settleInvoice', { invoiceId: (await firm.invoice()).id });
      settled++;
      await firm.balances();
    } while (!isDone);
  }
  const load = (server: { url: string }) =>
    firms.flatMap((firm) =>
      Array.from({ length: CALLERS_PER_TENANT }, () =>
        keepBusy(firm.on(server)).catch((error) => failures.push(error)),
      ),
    );

  // The others start while the first server has taken all that it may.
  const callers = load(first);
  try {
    const worker = startCli(['worker'], environment);
    callers.push(...load(await serve(environment)));
    await worker.waitForOutput(/ready/);
    const backup = await runCli(['backup', join(directory, `${firms[0]!.tenantId}.dump`)], environment);
    expect(backup).toMatchObject({ code: 0, stderr: '' });
  } finally {
    isDone = true;
    await Promise.all(callers);
  }
  expect(failures).toEqual([]);
  await receiver.received(settled);
});
