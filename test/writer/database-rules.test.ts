import { randomBytes } from 'node:crypto';
import { createTenant } from '../../src/features/tenants/create-tenant';
import { migrate } from '../../src/platform/database/migrate';
import { parseCurrency } from '../../src/platform/values/currency';
import { Firm, usd } from '../support/firm';
import { type TestServer, useWorld } from '../support/world';

const world = useWorld();
const owner = `owner_${randomBytes(6).toString('hex')}`;

async function serverOfOwner() {
  await world.sql(`CREATE ROLE ${owner} LOGIN PASSWORD '${owner}'`);
  await world.sql(`CREATE DATABASE ${owner} OWNER ${owner}`);
  const databaseUrl = `${world.databaseUrl.replace(/test_\w+/, owner)}${world.databaseUrl.includes('?') ? '&' : '?'}user=${owner}&password=${owner}`;
  await migrate(databaseUrl);
  return world.startServer({ databaseUrl });
}

describe.each([
  ['a superuser', () => Promise.resolve(world.server)],
  ["the database's owner", serverOfOwner],
])("with DATABASE_URL as %s, plain DML under one tenant's setting", (role, startServer) => {
  let server: TestServer;
  let firm: Firm;
  let neighbour: Firm;
  let invoiceId: string;

  async function newFirm() {
    const { apiKey, tenantId } = await createTenant(server.services.database, {
      name: 'Firm',
      currency: parseCurrency('USD'),
      timeZone: 'UTC',
    });
    return new Firm(server.url, apiKey, tenantId);
  }

  beforeAll(async () => {
    server = await startServer();
    [firm, neighbour] = [await newFirm(), await newFirm()];
    await neighbour.invoice();
    invoiceId = (await firm.invoice()).id;
    const { payment } = await firm.mutate('settleInvoice', { invoiceId, externalId: 'wire-1' }, { key: 'pay' });
    const other = await firm.invoice();
    await firm.invoice();
    await firm.draft();
    await firm.mutate('issueCreditNote', { invoiceId: other.id });
    const { refund } = await firm.mutate('refundPayment', {
      paymentId: payment.id,
      amount: usd('1'),
      externalId: 'refund-1',
    });
    await firm.mutate('failRefund', { refundId: refund.id });
  });

  afterAll(async () => {
    if (role === 'a superuser') return;
    await server.close();
    await world.sql(`DROP DATABASE ${owner} WITH (FORCE)`);
    await world.sql(`DROP ROLE ${owner}`);
  });

  const run = (...statements: string[]) =>
    server.services.database.run('write', firm.tenantId, async (transaction) => {
      let rows: unknown[] = [];
      for (const sql of statements)
        rows = await transaction.query(
          sql.replaceAll('$tenant', `'${firm.tenantId}'`).replaceAll('$invoice', `'${invoiceId}'`),
        );
      return rows;
    });

  const transactionRow = (sequence: number, count = 2, key = `key-${sequence}`) => `
    INSERT INTO ledger_transactions (tenant_id, sequence, id, idempotency_key, description, effective_on, recorded_at, entry_count, hash)
    VALUES ($tenant, ${sequence}, 'txn_${sequence}', '${key}', '', current_date, now(), ${count}, '')`;

  const entryRows = (
    sequence: number,
    ...entries: [line: number, amount: number, currency?: string, account?: string][]
  ) => `
    INSERT INTO ledger_entries (tenant_id, transaction_sequence, line, amount, currency, account_code, effective_on, running_total, stretch)
    SELECT $tenant, sequence, line, amount, currency, account, effective_on, 0, 0 FROM ledger_transactions,
      (VALUES ${entries.map(([line, amount, currency = 'USD', account = 'cash']) => `(${line}, ${amount}, '${currency}', '${account}')`).join()}) AS added (line, amount, currency, account)
    WHERE sequence = ${sequence}`;

  const secondPayment = `
    INSERT INTO movements SELECT transaction_sequence, due_change, credit_change, effective_on, tenant_id, 'mov_again', kind, customer_id, currency, invoice_id, payment_id
    FROM movements WHERE invoice_id = $invoice AND kind = 'PAYMENT'`;

  test('can post a whole, balanced transaction, so the refusals below are not for want of rights', async () => {
    expect(
      await run(
        transactionRow(100),
        entryRows(100, [1, 5], [2, -5]),
        'SELECT FROM ledger_entries WHERE transaction_sequence = 100',
      ),
    ).toHaveLength(2);
  });

  test.each([
    ['unbalance a transaction', () => [transactionRow(101), entryRows(101, [1, 5], [2, -4])], /must balance/],
    [
      'balance one currency with another',
      () => [transactionRow(101), entryRows(101, [1, 5], [2, -5, 'EUR'])],
      /must balance/,
    ],
    // Citus does not pass on why a worker refused to commit.
    ['leave a transaction without entries', () => [transactionRow(101)], /transaction_has_entries|could not commit/],
    ['leave out some entries', () => [transactionRow(101, 4), entryRows(101, [3, 5], [4, -5])], /all its entries/],
    [
      'post to no account',
      () => [transactionRow(101), entryRows(101, [1, 5], [2, -5, 'USD', 'nowhere'])],
      /must name an account/,
    ],
    ['add entries to an old transaction', () => [entryRows(1, [3, 5], [4, -5])], /all its entries/],
    ['post a ledger key twice', () => [transactionRow(101, 2, `PAYMENT_SETTLEMENT_${invoiceId}`)], /duplicate key/],
    [
      'store an idempotency key twice',
      () => ["INSERT INTO outcomes SELECT * FROM outcomes WHERE key = 'pay'"],
      /one_outcome_per_key/,
    ],
    [
      "book a payment's external id twice",
      () => [
        "INSERT INTO payments SELECT amount, transaction_sequence, received_on, revision, tenant_id, 'pay_again', customer_id, currency, account_code, external_id FROM payments",
      ],
      /payments_by_external_id/,
    ],
    [
      "raise an invoice's paid amount past its total",
      () => ['UPDATE invoice_summaries SET amount_paid = amount_paid + 1 WHERE id = $invoice'],
      /amounts_add_up/,
    ],
    [
      'mark an invoice paid with no movement',
      () => ["UPDATE invoice_summaries SET status = 'PAID', amount_paid = total, amount_due = 0 WHERE status = 'SENT'"],
      /follow from its movements/,
    ],
    [
      'cancel an invoice with no movement',
      () => ["UPDATE invoice_summaries SET status = 'CANCELLED', amount_due = 0 WHERE status = 'SENT'"],
      /follow from its movements/,
    ],
    [
      'reopen an invoice with no movement',
      () => ["UPDATE invoice_summaries SET status = 'SENT', amount_paid = 0, amount_due = total WHERE id = $invoice"],
      /follow from its movements/,
    ],
    [
      'pass a credited invoice off as paid',
      () => ["UPDATE invoice_summaries SET status = 'PAID' WHERE status = 'CREDITED'"],
      /follow from its movements/,
    ],
    [
      'turn a draft into a paid invoice',
      () => [
        "UPDATE invoices SET number = 'X', issued_on = due_on WHERE number IS NULL",
        "UPDATE invoice_summaries SET status = 'PAID', issued_on = due_on, amount_paid = total WHERE status = 'DRAFT'",
      ],
      /follow from its movements/,
    ],
    ['apply a second payment to a paid invoice', () => [secondPayment], /must add up/],
    [
      "apply one after resetting the invoice's summary",
      () => [
        "UPDATE invoice_summaries SET status = 'SENT', amount_paid = 0, amount_due = total WHERE id = $invoice",
        "UPDATE invoice_summaries SET status = 'PAID', amount_paid = total, amount_due = 0 WHERE id = $invoice",
        secondPayment,
      ],
      /must add up/,
    ],
    [
      "change a sent invoice's total",
      () => ['UPDATE invoices SET subtotal = 1, total = 1 WHERE id = $invoice'],
      /rewrite the books/,
    ],
    [
      'turn a sent invoice back into a draft',
      () => ["UPDATE invoice_summaries SET status = 'DRAFT', amount_paid = 0 WHERE id = $invoice"],
      /numbered_once_sent/,
    ],
    ["remove a sent invoice's line", () => ['DELETE FROM invoice_lines'], /lines of a draft/],
    [
      "write another tenant's row",
      () => [`INSERT INTO accounts VALUES ('${neighbour.tenantId}', 'acc_x', 'x', 'X', 'ASSET')`],
      /row-level security/,
    ],
  ])('cannot %s', async (_action, statements, reason) => {
    await expect(run(...statements())).rejects.toThrow(reason);
  });

  test.each([
    'ledger_transactions',
    'ledger_entries',
    'payments',
    'movements',
    'refunds',
    'credit_notes',
    'outcomes',
    'events',
    'accounts',
    'metadata',
  ])('cannot update, delete or truncate %s', async (table) => {
    for (const sql of [
      `UPDATE ${table} SET tenant_id = tenant_id`,
      `DELETE FROM ${table}`,
      `TRUNCATE ${table} CASCADE`,
    ]) {
      await expect(run(sql)).rejects.toThrow(/rewrite the books|permission denied/);
    }
  });

  test('cannot read another tenant in any table', async () => {
    const tables = (await run(
      "SELECT table_name::text AS name FROM information_schema.columns WHERE column_name = 'tenant_id' AND table_schema = 'public'",
    )) as { name: string }[];
    expect(tables.length).toBeGreaterThan(12);
    for (const { name } of tables) expect(await run(`SELECT FROM ${name} WHERE tenant_id <> $tenant`)).toEqual([]);
    expect(await run('SELECT id FROM tenants')).toEqual([{ id: firm.tenantId }]);
  });
});

test("every table of tenants' rows has forced row-level security, and the tenant in each of its keys", async () => {
  const tables = await world.sql(`
    SELECT relname, relrowsecurity AND relforcerowsecurity AS secured,
      ARRAY(
        SELECT name::text FROM (
          SELECT conname AS name, conkey AS columns FROM pg_constraint WHERE conrelid = class.oid AND contype = 'f'
          UNION ALL SELECT indexrelid::regclass::name, indkey::int2[] FROM pg_index WHERE indrelid = class.oid AND indisunique
        ) AS keys
        WHERE NOT EXISTS (
          SELECT FROM pg_attribute WHERE attrelid = class.oid AND attnum = ANY (columns)
            AND attname = CASE relname WHEN 'tenants' THEN 'id' ELSE 'tenant_id' END
        )
      ) AS keys_without_tenant
    FROM pg_class AS class WHERE relkind = 'r' AND relnamespace = 'public'::regnamespace AND relname NOT IN ('migrations', 'smtp_presence', 'guess_allowances', 'provider_proofs')`);

  expect(tables.length).toBeGreaterThan(12);
  expect(tables.filter((table) => !table.secured || table.keys_without_tenant.length > 0)).toEqual([]);
});
