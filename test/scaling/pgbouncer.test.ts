import { backUp } from '../../src/cli/backup/backup';
import { migrate } from '../../src/platform/database/migrate';
import { verifyBooks } from '../../src/platform/verify/verify';
import { cursorNow, subscribe } from '../events/socket';
import { eventually } from '../support/eventually';
import { startPgBouncer } from '../support/pgbouncer';
import { ALLOW_LOOPBACK, useReceivers } from '../support/receiver';
import { type TestServer, World } from '../support/world';
import { deliveries, register } from '../webhooks/support';

const world = new World();
const startReceiver = useReceivers();
let pooler: Awaited<ReturnType<typeof startPgBouncer>>;
let servers: [TestServer, TestServer];
let migrationsOfEach: string[][];
let now = new Date('2030-03-01T12:00:00Z');

beforeAll(async () => {
  await world.createDatabase();
  pooler = await startPgBouncer(world.databaseUrl);
  migrationsOfEach = (await Promise.all([migrate(pooler.url), migrate(pooler.url)])).map(({ applied }) => applied);
  const start = (env = {}) =>
    world.startServer({ databaseUrl: pooler.url, env: { ...ALLOW_LOOPBACK, ...env }, clock: () => now, worker: true });
  // Only the first is told about the pooler.
  servers = [await start({ QUITTANCE_TRANSACTION_POOLING: 'true' }), await start()];
  [world.server] = servers;
});

afterAll(() => world.close().finally(() => pooler.stop()));

afterEach(() => expect(servers.flatMap(({ logs }) => logs.filter(({ level }) => Number(level) >= 50))).toEqual([]));

test('of two servers that start together, one migrates', async () => {
  const applied = (await world.sql('SELECT name FROM migrations ORDER BY id')).map(({ name }) => name);
  expect(migrationsOfEach.toSorted()).toEqual([[], applied]);
});

test('a server finds the pooler untold, and finds none on a direct connection', async () => {
  const direct = await world.startServer({ databaseUrl: world.databaseUrl });
  expect(servers[1].services.database.options.transactionPooling).toBe(true);
  expect(direct.services.database.options.transactionPooling).toBe(false);
  await direct.close();
});

test('a backup says that it needs a direct connection', async () => {
  const file = `${process.env.TEST_DIRECTORY}/pooled.dump`;
  await expect(backUp(pooler.url, file)).rejects.toThrow('Point DATABASE_URL at PostgreSQL itself');
});

test('duplicates sent to both servers at once make one payment, and all get its answer', async () => {
  const firm = await world.newFirm();
  const invoices = await Promise.all(Array.from({ length: 10 }, () => firm.invoice()));
  await Promise.all(
    invoices.map(async ({ id }) => {
      const payloads = await Promise.all(
        [...servers, ...servers, ...servers].map((server) =>
          firm.on(server).mutate('settleInvoice', { invoiceId: id }, { key: `pay-${id}` }),
        ),
      );
      expect(payloads.filter(({ replayed }) => !replayed)).toHaveLength(1);
      expect(new Set(payloads.map(({ payment }) => payment.id)).size).toBe(1);
    }),
  );
  expect(await firm.list('payments')).toHaveLength(10);
  expect((await firm.balances()).cash).toBe('1000.00');
  expect((await verifyBooks(servers[1].services.database, firm.tenantId)).problems).toEqual([]);
});

test("tenants that share the pooler's connections see only their own rows", async () => {
  const firms = await Promise.all(Array.from({ length: 6 }, () => world.newFirm()));
  const customers = await Promise.all(firms.map((firm) => firm.customer()));
  await Promise.all(
    [...servers, ...servers].flatMap((server) =>
      firms.map(async (firm, index) => {
        const own = [{ id: customers[index].id }];
        expect(await firm.on(server).list('customers')).toEqual(own);
        // This statement names no tenant, so only row-level security narrows it.
        const rows = await server.services.database.run('read', firm.tenantId, (transaction) =>
          transaction.query('SELECT id FROM customers'),
        );
        expect(rows).toEqual(own);
      }),
    ),
  );
});

test('no role, tenant, statement or listener stays on a connection for its next borrower', async () => {
  await (await world.newFirm()).on(servers[1]).invoice();
  for (let borrower = 0; borrower < 30; borrower++) {
    const leftovers = await world.server.services.database.administer(`
      SELECT name FROM pg_prepared_statements
      UNION ALL SELECT pg_listening_channels()
      UNION ALL SELECT current_user WHERE current_user <> session_user
      UNION ALL SELECT name FROM unnest('{quittance.tenant,quittance.maintenance}'::text[]) AS name
        WHERE current_setting(name, true) <> ''`);
    expect(leftovers).toEqual([]);
  }
});

test('the two workers deliver each webhook once', async () => {
  const firm = await world.newFirm();
  const receiver = await startReceiver();
  await register(firm, receiver, { eventTypes: ['customer.created'] });
  await Promise.all([...servers, ...servers].map((server) => firm.on(server).customer()));
  await deliveries(firm, 'DELIVERED', 4);
  expect(receiver.requests).toHaveLength(4);
});

test('a subscription on one server hears of a change made through the other', async () => {
  const firm = await world.newFirm();
  const subscription = subscribe(firm.on(servers[1]), { after: await cursorNow(firm) });
  const first = await firm.customer();
  await subscription.edges(1);
  // By now it has caught up, so it learns of this one by polling.
  const second = await firm.customer();
  expect((await subscription.edges(2)).map(({ node }) => node.subjectId)).toEqual([first.id, second.id]);
});

test('the two workers mark an invoice overdue once', async () => {
  const firm = await world.newFirm();
  const { id } = await firm.invoice({ dueOn: '2030-03-05' });
  now = new Date('2030-03-06T12:00:00Z');
  await eventually(async () => expect((await firm.read('Invoice', id)).status).toBe('OVERDUE'));
  expect((await firm.list('events', 'type')).filter(({ type }) => type === 'invoice.overdue')).toHaveLength(1);
});
