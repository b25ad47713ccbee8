import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { eventually } from '../support/eventually';
import { type Firm, mutationText, type Reply, usd } from '../support/firm';
import { holdHeadLock } from '../support/locks';
import { testUnlessOnCitus } from '../support/skipping';
import { type TestServer, useWorld } from '../support/world';

const world = useWorld();
let second: TestServer;
let firm: Firm;
let invoiceId: string;

beforeAll(async () => {
  second = await world.startServer();
});

beforeEach(async () => {
  firm = await world.newFirm();
  invoiceId = (await firm.invoice()).id;
});

const settle = (key: string, input = {}, via = firm) => via.attempt('settleInvoice', { invoiceId, ...input }, { key });

const logged = (message: string) =>
  [...world.server.logs, ...second.logs].filter(
    (line) => line.msg === message && line.tenantId === firm.tenantId && line.operation === 'settleInvoice',
  );

async function expectOnePayment() {
  const transactions = await firm.list(
    'transactions',
    'idempotencyKey entries { account { code } direction amount { amount } }',
  );
  expect(transactions).toHaveLength(2);
  expect(transactions[0]).toEqual({
    idempotencyKey: `PAYMENT_SETTLEMENT_${invoiceId}`,
    entries: [
      { account: { code: 'cash' }, direction: 'DEBIT', amount: { amount: '100.00' } },
      { account: { code: 'accounts-receivable' }, direction: 'CREDIT', amount: { amount: '100.00' } },
    ],
  });
  expect(await firm.list('payments')).toHaveLength(1);
  expect(await firm.balances()).toEqual({ cash: '100.00', revenue: '100.00' });
}

test('the same settlement twice in a row makes one payment, and both replies name it', async () => {
  const first = await settle('pay');
  const again = await settle('pay');

  expect(first).toMatchObject({
    replayed: false,
    userErrors: [],
    invoice: { status: 'PAID' },
    payment: { amount: { amount: '100.00' } },
  });
  expect(again).toEqual({ ...first, replayed: true });
  await expectOnePayment();
});

test('of two servers past the key look-up, the loser catches the duplicate key and replays the winner', async () => {
  const lock = await holdHeadLock(world, firm.tenantId);
  const replies = Promise.all([settle('pay'), settle('pay', {}, firm.on(second))]);
  await lock.waiters(2);
  await lock.release();

  const [winner, loser] = (await replies).sort((left, right) => left.replayed - right.replayed);
  expect(winner).toMatchObject({ replayed: false, userErrors: [] });
  expect(loser).toEqual({ ...winner, replayed: true });
  expect(logged('duplicate key caught at flush')).toHaveLength(1);
  expect(logged('recorded')).toHaveLength(1);
  await expectOnePayment();
});

// Citus accepts no constraint trigger of ours, which is what holds COMMIT up here.
testUnlessOnCitus('"recorded" is logged only once the payment is committed', async () => {
  // A deferred trigger that arms a second one makes the second run at COMMIT, where it waits for this lock.
  const gate = await world.connect();
  await gate.query('SELECT pg_advisory_lock(1)');
  await world.sql(`
    CREATE TABLE at_commit (id int);
    GRANT ALL ON at_commit TO PUBLIC;
    CREATE FUNCTION wait_at_gate() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NULL; END';
    CREATE CONSTRAINT TRIGGER gate AFTER INSERT ON at_commit INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION wait_at_gate();
    CREATE FUNCTION arm() RETURNS trigger LANGUAGE plpgsql AS
      'BEGIN SET LOCAL lock_timeout = 0; SET CONSTRAINTS gate DEFERRED; INSERT INTO at_commit VALUES (1); RETURN NULL; END';
    CREATE CONSTRAINT TRIGGER arm AFTER INSERT ON payments INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION arm()`);

  let isAnswered = false;
  const reply = settle('pay').finally(() => (isAnswered = true));
  await eventually(async () => {
    expect(
      await world.sql(
        "SELECT query FROM pg_stat_activity WHERE wait_event = 'advisory' AND datname = current_database()",
      ),
    ).toEqual([{ query: 'COMMIT' }]);
  });
  expect([isAnswered, logged('recorded')]).toEqual([false, []]);

  await gate.query('SELECT pg_advisory_unlock(1)');
  await reply;
  expect(logged('recorded')).toHaveLength(1);
  await world.sql('DROP FUNCTION arm, wait_at_gate CASCADE; DROP TABLE at_commit');
});

describe('100 copies at once over two servers', () => {
  const flood = (keyOf: (index: number) => string) =>
    Promise.all(
      Array.from({ length: 100 }, (_, index) => settle(keyOf(index), {}, index % 2 ? firm : firm.on(second))),
    );

  test('with one key all get the same payment', async () => {
    const replies = await flood(() => 'pay');

    expect(new Set(replies.map((reply) => reply.payment.id)).size).toBe(1);
    expect(replies.filter((reply) => !reply.replayed)).toHaveLength(1);
    await expectOnePayment();
  });

  test('with 100 keys, 99 are told which payment came first', async () => {
    const replies = await flood((index) => `pay-${index}`);

    const [paid, ...others] = replies.sort((left, right) => left.userErrors.length - right.userErrors.length);
    const refusal = { code: 'INVOICE_ALREADY_PAID', conflictingId: paid.payment.id };
    expect(others).toMatchObject(Array(99).fill({ payment: null, invoice: null, userErrors: [refusal] }));
    await expectOnePayment();
  });
});

test('a retry after a lost reply is a replay', async () => {
  const proxy = createServer((caller) => {
    const server = connect(Number(new URL(firm.url).port), '127.0.0.1');
    caller.pipe(server).once('data', () => [caller, server].forEach((socket) => socket.destroy()));
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');

  await expect(
    settle('pay', {}, firm.on({ url: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}` })),
  ).rejects.toThrow();
  proxy.close();

  expect(await settle('pay')).toMatchObject({ replayed: true, invoice: { status: 'PAID' } });
  await expectOnePayment();
});

test('a replay does not wait for the lock', async () => {
  await settle('pay');
  const lock = await holdHeadLock(world, firm.tenantId);
  expect((await settle('pay')).replayed).toBe(true);
  await lock.release();
});

test('a retry after midnight with no date is a replay', async () => {
  const first = await settle('pay');
  const tomorrow = await world.startServer({ clock: () => new Date(Date.now() + 86_400_000) });
  expect(await settle('pay', {}, firm.on(tomorrow))).toEqual({ ...first, replayed: true });
});

test('spelling, field order, idle nulls and query text do not make a request different', async () => {
  const { payment } = await settle('pay', { amount: usd('100.00') });
  const { settleInvoice } = await firm.query(`mutation {
    settleInvoice(input: { receivedOn: null, amount: { currency: "usd", amount: "100.0" }, invoiceId: "${invoiceId}" }, idempotencyKey: "pay") {
      replayed payment { id }
    }
  }`);
  expect(settleInvoice).toEqual({ replayed: true, payment: { id: payment.id } });
});

test('a key that is used again with other input, or another mutation, is refused', async () => {
  const { payment } = await settle('pay');
  const other = await firm.invoice();

  expect(await firm.refusal('settleInvoice', { invoiceId: other.id }, { key: 'pay' })).toBe('IDEMPOTENCY_KEY_REUSED');
  expect(await firm.refusal('cancelInvoice', { invoiceId }, { key: 'pay' })).toBe('IDEMPOTENCY_KEY_REUSED');
  expect(await firm.refusal('createCustomer', { name: ' ' }, { key: 'pay' })).toBe('IDEMPOTENCY_KEY_REUSED');
  expect(
    await firm.query(
      '{ operation(idempotencyKey: "pay") { mutation result { id } userErrors { code } } unused: operation(idempotencyKey: "x") { mutation } }',
    ),
  ).toEqual({
    operation: { mutation: 'settleInvoice', result: { id: payment.id }, userErrors: [] },
    unused: null,
  });
});

test('a key belongs to one tenant', async () => {
  await settle('pay');
  const neighbour = await world.newFirm();
  const reply = await neighbour.mutate('settleInvoice', { invoiceId: (await neighbour.invoice()).id }, { key: 'pay' });
  expect(reply.replayed).toBe(false);
});

test('a refusal that depended on the books stands, so a late copy cannot succeed', async () => {
  ({ id: invoiceId } = await firm.draft());
  const refused = await settle('early');
  await firm.mutate('sendInvoice', { invoiceId });

  expect(refused.userErrors[0].code).toBe('INVALID_INVOICE_STATUS');
  expect(await settle('early')).toEqual({ ...refused, replayed: true });
  expect(await firm.list('payments')).toEqual([]);
});

test('a refusal of the input alone leaves the key free', async () => {
  expect((await settle('pay', { amount: usd('100.001') })).userErrors[0].code).toBe('INVALID_INPUT');
  expect((await settle('pay', { externalId: '' })).userErrors[0].code).toBe('INVALID_INPUT');
  expect(await settle('pay')).toMatchObject({ replayed: false, userErrors: [] });
});

test('a stored outcome wins over rules that have tightened since', async () => {
  const { customer } = await firm.mutate('createCustomer', { name: 'Kept' });
  await world.sql(`INSERT INTO outcomes VALUES ($1, 'api', 'old', 'createCustomer', sha256($2), $3, NULL, now())`, [
    firm.tenantId,
    Buffer.from('createCustomer\n{"name":" "}'),
    { customer: customer.id },
  ]);
  expect(await firm.attempt('createCustomer', { name: ' ' }, { key: 'old' })).toMatchObject({
    replayed: true,
    customer: { id: customer.id },
  });
});

test("a payment's externalId is caught under a new key, before the invoice's status", async () => {
  const { payment } = await settle('first', { externalId: 'wire-1' });
  const duplicate = { code: 'DUPLICATE_EXTERNAL_ID', conflictingId: payment.id };

  expect((await settle('second', { externalId: 'wire-1' })).userErrors).toMatchObject([duplicate]);
  ({ id: invoiceId } = await firm.invoice());
  expect((await settle('third', { externalId: 'wire-1' })).userErrors).toMatchObject([duplicate]);
  expect((await settle('fourth', { externalId: 'WIRE-1' })).userErrors).toEqual([]);
});

test('settleInvoices answers in order, each item as a settleInvoice with its key', async () => {
  const other = await firm.invoice();
  const item = (idempotencyKey: string, id: string) => ({ idempotencyKey, input: { invoiceId: id } });
  const { settleInvoices } = await firm.query(
    'mutation ($all: [Settlement!]!) { settleInvoices(settlements: $all) { replayed payment { id } userErrors { code } } }',
    {
      all: [
        item('a', invoiceId),
        item('a', other.id),
        item('a', invoiceId),
        item('b', invoiceId),
        item('', other.id),
        item('c', 'inv_none'),
      ],
    },
  );

  expect(settleInvoices.map((reply: Reply) => reply.userErrors[0]?.code ?? reply.replayed)).toEqual([
    false,
    'IDEMPOTENCY_KEY_REUSED',
    true,
    'INVOICE_ALREADY_PAID',
    'INVALID_INPUT',
    'NOT_FOUND',
  ]);
  expect(await settle('a')).toMatchObject({ replayed: true, payment: settleInvoices[0].payment });
  expect((await firm.read('Invoice', other.id)).status).toBe('SENT');
});

test('each mutation of a request sees its own commit', async () => {
  const select = '{ invoice { customer { amountDue { amount } } } }';
  const other = await firm.invoice({
    customerId: (await firm.read('Invoice', invoiceId, 'customer { id }')).customer.id,
  });
  const data = await firm.query(`mutation {
    a: settleInvoice(idempotencyKey: "a", input: { invoiceId: "${invoiceId}" }) ${select}
    b: settleInvoice(idempotencyKey: "b", input: { invoiceId: "${other.id}" }) ${select}
  }`);
  expect([data.a, data.b].map((payload) => payload.invoice.customer.amountDue.amount)).toEqual(['100.00', '0.00']);
});

test('a writer that has stalled with the lock is ended, as is any that is stuck in a statement, and the payment goes through', async () => {
  async function writerOf(tenantId: string) {
    const client = (await world.connect()).on('error', () => undefined);
    await client.query(`BEGIN; SET LOCAL application_name = 'quittance write ${tenantId}'`);
    return client;
  }
  const [slow, stuck] = [await writerOf('ten_slow'), await writerOf('ten_stuck')];
  const stuckWriters = (state: string) =>
    world.sql("SELECT FROM pg_stat_activity WHERE application_name = 'quittance write ten_stuck' AND state ~ $1", [
      state,
    ]);
  // The first message of a statement, and no more.
  stuck.connection.parse({ name: '', text: 'SELECT', types: [] }, false);
  await eventually(async () => expect(await stuckWriters('active')).toHaveLength(1));
  const stalled = await writerOf(firm.tenantId);
  await stalled.query('SELECT FROM book_heads WHERE tenant_id = $1 FOR NO KEY UPDATE', [firm.tenantId]);

  const { data } = await firm.request(mutationText('settleInvoice'), { key: 'pay', input: { invoiceId } });
  expect(data.settleInvoice.invoice.status).toBe('PAID');
  await expect(stalled.query('SELECT')).rejects.toThrow();
  await eventually(async () => expect(await stuckWriters('')).toEqual([]));
  await slow.query('COMMIT');
});
