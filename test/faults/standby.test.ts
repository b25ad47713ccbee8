import { pino } from 'pino';
import { readConfiguration } from '../../src/cli/configuration';
import { openServices } from '../../src/cli/services';
import { createTenant } from '../../src/features/tenants/create-tenant';
import { migrate } from '../../src/platform/database/migrate';
import { startServer } from '../../src/platform/http/server';
import { parseCurrency } from '../../src/platform/values/currency';
import { verifyBooks } from '../../src/platform/verify/verify';
import { eventually } from '../support/eventually';
import { Firm } from '../support/firm';
import { checkBooks } from './checker';
import { History } from './history';
import { Network } from './network';
import { Postgres } from './postgres';
import { BILLING } from './stories/billing';
import { CURRENCY } from './stories/story';
import { Workload } from './workload';

const cleanups: (() => unknown)[] = [];

afterAll(async () => {
  for (const cleanup of cleanups.reverse()) await cleanup();
});

async function startReplicatedServer() {
  const [primary, standby] = [new Postgres(), new Postgres()];
  cleanups.push(() => Promise.all([primary.destroy(), standby.destroy()]));
  await primary.create();
  await migrate(primary.url);
  const [replication, database] = [await primary.proxy('replication'), await primary.proxy('database')];
  cleanups.push(() => [replication, database].forEach((proxy) => proxy.close()));
  await standby.follow(replication);
  await primary.sql("ALTER SYSTEM SET synchronous_standby_names = '*'");
  await primary.sql('SELECT pg_reload_conf()');
  await eventually(async () => {
    expect(await primary.sql('SELECT sync_state FROM pg_stat_replication')).toEqual([{ sync_state: 'sync' }]);
  });

  const services = await openServices(
    database.url,
    readConfiguration({ DATABASE_URL: database.url, PORT: '0' }),
    pino({ level: 'silent' }),
  );
  const server = await startServer(services);
  cleanups.push(async () => {
    await server.close();
    await services.close();
  });
  const newFirm = async () => {
    const settings = { name: 'Firm', currency: parseCurrency(CURRENCY), timeZone: 'UTC', requestsPerMinute: 1e9 };
    const { apiKey, tenantId } = await createTenant(services.database, settings);
    return new Firm(server.url, apiKey, tenantId);
  };
  return { primary, standby, replication, database, services, newFirm };
}

const WAITING = "FROM pg_stat_activity WHERE wait_event = 'SyncRep' AND application_name = 'quittance write ' || $1";

/**
 * Settles an invoice while the standby is out of reach, and interrupts the COMMIT's wait for it. The payment
 * is then visible on the primary alone. This returns once the caller has an answer, or its retry waits too.
 */
async function settleWithInterruptedCommit(primary: Postgres, firm: Firm, invoiceId: string, interrupt: string) {
  const writer = [firm.tenantId];
  let isAnswered = false;
  const answer = eventually(() => firm.mutate('settleInvoice', { invoiceId }, { key: 'pay' }), Infinity);
  void answer.then(() => (isAnswered = true));

  await eventually(async () =>
    expect(await primary.sql(`SELECT ${interrupt}(pid) ${WAITING}`, writer)).toHaveLength(1),
  );
  await eventually(async () => {
    expect(await primary.sql('SELECT FROM payments WHERE tenant_id = $1', [firm.tenantId])).toHaveLength(1);
    expect(isAnswered || (await primary.sql(`SELECT ${WAITING}`, writer)).length === 1).toBe(true);
  });
  return { firm, answer };
}

test('promoting a synchronous standby under load loses no acknowledged write, replays included', async () => {
  const { primary, standby, replication, database, services, newFirm } = await startReplicatedServer();
  const [busy, terminated, cancelled] = [await newFirm(), await newFirm(), await newFirm()];
  const invoices = [await terminated.invoice({ unitPrice: '100' }), await cancelled.invoice({ unitPrice: '100' })];

  const history = new History(busy.tenantId, busy.apiKey);
  const workload = new Workload(new Network([busy.url]), [history], 'standby');
  const working = workload.run(BILLING, () => 8);
  cleanups.push(() => workload.stop());
  const moreOperations = (count = history.intents.length + 100) =>
    Promise.race([working, eventually(() => expect(history.intents.length).toBeGreaterThan(count))]);
  await moreOperations();

  replication.target = undefined;
  replication.cutAll();
  // From then on, the busy tenant can share no commit with the other two.
  await eventually(async () => expect(await primary.sql(`SELECT ${WAITING}`, [busy.tenantId])).not.toEqual([]));
  const settlements = [
    await settleWithInterruptedCommit(primary, terminated, invoices[0].id, 'pg_terminate_backend'),
    await settleWithInterruptedCommit(primary, cancelled, invoices[1].id, 'pg_cancel_backend'),
  ];
  await primary.destroy();
  await standby.sql('SELECT pg_promote()');
  database.target = standby.socket;

  await moreOperations();
  workload.stop();
  await working;
  expect(await checkBooks((text, values) => standby.sql(text, values), history)).toEqual([]);
  expect(await verifyBooks(services.database, busy.tenantId, {})).toMatchObject({ ok: true });
  const kept = settlements.map(async ({ firm, answer }) =>
    firm.read('Payment', (await answer).payment.id, 'amount { amount }'),
  );
  expect(await Promise.all(kept)).toEqual([{ amount: { amount: '100' } }, { amount: { amount: '100' } }]);
}, 300_000);
