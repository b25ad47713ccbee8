import { Customer } from '../../src/features/customers/customer.entity';
import { LedgerTransaction } from '../../src/features/ledger/ledger-transaction.entity';
import { serverTask } from '../../src/platform/access/principal';
import { Refusal } from '../../src/platform/values/refusal';
import type { Operation } from '../../src/platform/writer/operation';
import { type Firm, mutationText, type Reply } from '../support/firm';
import { holdHeadLock } from '../support/locks';
import { BOOK_TABLES, dumpBooks } from '../support/rows';
import { endSabotage, sabotage } from '../support/sabotage';
import { testUnlessOnCitus } from '../support/skipping';
import { useWorld } from '../support/world';

const world = useWorld();
let firm: Firm;

beforeEach(async () => {
  firm = await world.newFirm();
});

afterEach(() => endSabotage(world));

const settle = (invoiceId: string) => firm.request(mutationText('settleInvoice'), { key: 'pay', input: { invoiceId } });

const submit = (operation: Operation<object, object>) =>
  world.server.services.writer.submit(serverTask(firm.tenantId, 'scheduler'), operation, {}, { key: 'key' });

// Settling changes only an invoice's summary.
const WRITTEN = BOOK_TABLES.filter((table) => table !== 'invoices');

test.each(WRITTEN)('two failures while writing %s leave no row, and the third attempt pays once', async (table) => {
  const { id } = await firm.invoice();
  const before = await dumpBooks(world, firm.tenantId);
  await sabotage(world, table);

  for (const reply of [await settle(id), await settle(id)]) {
    expect(reply.data).toEqual({ settleInvoice: null });
    expect(reply.errors).toMatchObject([{ extensions: { code: 'INTERNAL_SERVER_ERROR', retryable: true } }]);
    expect(JSON.stringify(reply.errors)).not.toMatch(/secret detail|INSERT|stack/);
  }
  expect(await dumpBooks(world, firm.tenantId)).toEqual(before);

  await endSabotage(world);
  expect((await settle(id)).data.settleInvoice).toMatchObject({ replayed: false, invoice: { status: 'PAID' } });
  expect(await firm.list('transactions', 'sequence')).toEqual([{ sequence: '2' }, { sequence: '1' }]);
});

test('one command that PostgreSQL rejects leaves its neighbours in the batch untouched', async () => {
  const invoices = [await firm.invoice(), await firm.invoice(), await firm.invoice()];
  await sabotage(world, 'payments', "NEW.external_id = 'wire-1'");

  const { data, errors } = await firm.request(
    'mutation ($all: [Settlement!]!) { settleInvoices(settlements: $all) { invoice { status } } }',
    {
      all: invoices.map(({ id }, index) => ({
        idempotencyKey: id,
        input: { invoiceId: id, externalId: `wire-${index}` },
      })),
    },
  );

  expect(data.settleInvoices).toEqual([{ invoice: { status: 'PAID' } }, null, { invoice: { status: 'PAID' } }]);
  expect(errors).toMatchObject([{ path: ['settleInvoices', 1], extensions: { retryable: true } }]);
  expect(await firm.balances()).toEqual({ cash: '200.00', 'accounts-receivable': '100.00', revenue: '300.00' });
});

test("when a request's second mutation fails, the first one's result is still in the reply", async () => {
  const { id } = await firm.invoice();
  await sabotage(world, 'customers');

  const { data, errors } = await firm.request(`mutation {
    settleInvoice(idempotencyKey: "a", input: { invoiceId: "${id}" }) { invoice { status } }
    createCustomer(idempotencyKey: "b", input: { name: "Late" }) { replayed }
  }`);
  expect(data).toEqual({ settleInvoice: { invoice: { status: 'PAID' } }, createCustomer: null });
  expect(errors).toHaveLength(1);
});

test('an error in a nested field after the commit is retryable', async () => {
  const { id } = await firm.invoice();
  await world.sql('ALTER TABLE invoice_lines RENAME TO hidden_lines');
  const { errors } = await firm.request(mutationText('settleInvoice', 'invoice { lines { id } }'), {
    key: 'pay',
    input: { invoiceId: id },
  });
  await world.sql('ALTER TABLE hidden_lines RENAME TO invoice_lines');

  expect(errors.map((error: Reply) => error.extensions.retryable)).toEqual([true]);
  expect((await settle(id)).data.settleInvoice.replayed).toBe(true);
});

test('a connection lost in mid-transaction is UNAVAILABLE, and the retry pays once', async () => {
  const { id } = await firm.invoice();
  const lock = await holdHeadLock(world, firm.tenantId);
  const reply = settle(id);
  await lock.waiters(1);
  await world.sql('SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = $1', [
    `quittance write ${firm.tenantId}`,
  ]);

  expect((await reply).errors).toMatchObject([{ extensions: { code: 'UNAVAILABLE', retryable: true } }]);
  await lock.release();
  expect((await settle(id)).data.settleInvoice).toMatchObject({ replayed: false, invoice: { status: 'PAID' } });
});

// Citus does not pass SET CONSTRAINTS on to its workers.
testUnlessOnCitus('a deferred constraint fails at the flush, not at COMMIT', async () => {
  const withoutEntries = submit({
    name: 'withoutEntries',
    returns: {},
    decide(books) {
      const { today: effectiveOn, now: recordedAt } = books;
      books.insert(LedgerTransaction, {
        sequence: 1n,
        id: 'txn_1',
        idempotencyKey: 'key',
        description: '',
        effectiveOn,
        recordedAt,
        entryCount: 2,
        reversesId: null,
        hash: Buffer.alloc(32),
      });
      return {};
    },
  });
  await expect(withoutEntries).rejects.toMatchObject({
    query: 'SET CONSTRAINTS ALL IMMEDIATE',
    constraint: expect.stringContaining('transaction_has_entries'),
  });
});

test('a batched operation that refuses after staging commits nothing', async () => {
  const before = await dumpBooks(world, firm.tenantId);
  const careless = submit({
    load: () => Promise.resolve(undefined),
    name: 'careless',
    returns: {},
    decide(books) {
      books.emit('customer.created', { id: books.newId(Customer) });
      throw new Refusal('INVALID_INPUT', [], 'Too late.');
    },
  });
  await expect(careless).rejects.toThrow('refused after staging');
  expect(await dumpBooks(world, firm.tenantId)).toEqual(before);
});

test('an operation that swallows a failed statement is not reported as committed', async () => {
  const { database } = world.server.services;
  const swallowing = database.run('write', firm.tenantId, (transaction) =>
    transaction.query('SELECT 1 / 0').catch(() => 'fine'),
  );
  await expect(swallowing).rejects.toThrow('cannot commit');
});
