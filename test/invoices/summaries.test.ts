import { verifyBooks } from '../../src/platform/verify/verify';
import type { Firm } from '../support/firm';
import { untilWaiting } from '../support/locks';
import { columnsOf } from '../support/rows';
import { useWorld } from '../support/world';

const world = useWorld();
let firm: Firm;
let ids: Record<'tenant' | 'draft' | 'cancelled' | 'sent' | 'paid', string>;

beforeEach(async () => {
  firm = await world.newFirm();
  const [draft, cancelled, sent, paid] = [
    await firm.draft(),
    await firm.draft(),
    await firm.invoice(),
    await firm.invoice(),
  ];
  await firm.mutate('cancelInvoice', { invoiceId: cancelled.id });
  await firm.mutate('settleInvoice', { invoiceId: paid.id });
  ids = { tenant: firm.tenantId, draft: draft.id, cancelled: cancelled.id, sent: sent.id, paid: paid.id };
});

const fill = (sql: string) => sql.replaceAll(/\$(\w+)/g, (_, name: 'sent') => `'${ids[name]}'`);

function run(statements: (string | (() => Promise<string>))[]) {
  return world.server.services.database.run('write', firm.tenantId, async (transaction) => {
    for (const sql of statements) await transaction.query(fill(typeof sql === 'string' ? sql : await sql()));
  });
}

/** Inserts a table's rows again, with these changes. */
function copy(table: string, where: string, changes: object) {
  return async () => {
    const columns = await columnsOf(world, table);
    return `INSERT INTO ${table} (${columns.join()}) SELECT copied.${columns.join(', copied.')} FROM ${table} AS item,
      jsonb_populate_record(item, '${JSON.stringify(changes)}') AS copied WHERE item.tenant_id = $tenant AND item.${where} RETURNING true`;
  };
}

const update = (table: string, changes: string, id: string) =>
  `UPDATE ${table} SET ${changes} WHERE tenant_id = $tenant AND id = $${id}`;
const PAID = "status = 'PAID', amount_paid = total, amount_due = 0";
const PAY = `
  INSERT INTO movements (tenant_id, id, kind, customer_id, currency, effective_on, transaction_sequence, invoice_id, due_change, payment_id, credit_change)
  SELECT tenant_id, 'mov_NAME', kind, customer_id, currency, effective_on, transaction_sequence, $sent, due_change, payment_id, 0
  FROM movements WHERE tenant_id = $tenant AND invoice_id = $paid AND kind = 'PAYMENT' RETURNING true`;

test('settling writes no new version of the invoice itself', async () => {
  const versions = async () => {
    const versionIn = (table: string) =>
      world.sql(fill(`SELECT ctid::text FROM ${table} WHERE tenant_id = $tenant AND id = $sent`));
    return { invoice: await versionIn('invoices'), summary: await versionIn('invoice_summaries') };
  };
  const before = await versions();
  await firm.mutate('settleInvoice', { invoiceId: ids.sent });
  const after = await versions();
  expect(after.invoice).toEqual(before.invoice);
  expect(after.summary).not.toEqual(before.summary);
});

test("a draft's new customer, currency, total and due day are those by which it ages", async () => {
  const customerId = (await firm.customer()).id;
  const lines = [{ description: 'Work', unitPrice: '7' }];
  await firm.mutate('updateInvoice', { invoiceId: ids.draft, customerId, currency: 'EUR', lines, dueOn: '2020-01-31' });
  await firm.mutate('sendInvoice', { invoiceId: ids.draft, issuedOn: '2020-01-01' });
  const { agingByCustomer } = await firm.query(
    '{ agingByCustomer(currency: "EUR", asOf: "2020-02-10") { nodes { customer { id } aging { days1To30 { amount } } } } }',
  );
  expect(agingByCustomer.nodes).toEqual([{ customer: { id: customerId }, aging: { days1To30: { amount: '7.00' } } }]);
});

describe('plain DML', () => {
  test('can change a draft in both of its rows, and pay an invoice in steps', async () => {
    await run([
      update('invoices', "due_on = '2998-01-01'", 'draft'),
      update('invoice_summaries', "due_on = '2998-01-01'", 'draft'),
    ]);
    await run([
      update('invoice_summaries', 'amount_paid = 1, amount_due = total - 1', 'sent'),
      update('invoice_summaries', PAID, 'sent'),
      PAY,
    ]);
    expect(await firm.read('Invoice', ids.draft, 'dueOn')).toEqual({ dueOn: '2998-01-01' });
    expect(await firm.read('Invoice', ids.sent, 'status')).toEqual({ status: 'PAID' });
  });

  // prettier-ignore
  test.each([
    ['add an invoice without a summary', [copy('invoices', 'id = $draft', { id: 'inv_x' })], /summary that agrees/],
    ['add a summary without an invoice', [copy('invoice_summaries', 'id = $draft', { id: 'inv_x' })], /summary that agrees/],
    ["give a draft's summary to another invoice", [copy('invoices', 'id = $draft', { id: 'inv_x' }), update('invoice_summaries', "id = 'inv_x'", 'draft')], /rewrite the books/],
    ['move a draft to another summary', [copy('invoice_summaries', 'id = $draft', { id: 'inv_x' }), 'DELETE FROM invoice_lines WHERE tenant_id = $tenant AND invoice_id = $draft', update('invoices', "id = 'inv_x'", 'draft')], /rewrite the books/],
    ['remove a summary', ['DELETE FROM invoice_summaries WHERE tenant_id = $tenant'], /rewrite the books/],
    ["change a draft's total in the invoice alone", [update('invoices', 'subtotal = 1, total = 1', 'draft')], /summary that agrees/],
    ["change a draft's total in the summary alone", [update('invoice_summaries', 'total = 1', 'draft')], /summary that agrees/],
    ['number a draft', [update('invoices', "number = 'X'", 'draft')], /numbered_once_issued/],
    ["change a sent invoice's total in the summary", [update('invoice_summaries', 'total = 1, amount_due = 1', 'sent')], /rewrite the books/],
    ['make a sent invoice a draft for a while', [update('invoice_summaries', "status = 'DRAFT', amount_due = 0, issued_on = NULL", 'sent')], /rewrite the books/],
    ['change a cancelled draft', [update('invoices', "memo = 'x'", 'cancelled')], /rewrite the books/],
    ['revive a cancelled draft', [update('invoice_summaries', "status = 'DRAFT'", 'cancelled')], /rewrite the books/],
    ['hide a wrong amount behind a later change', [update('invoice_summaries', PAID, 'sent'), update('invoice_summaries', 'settlement_count = 1', 'sent')], /follow from its movements/],
    ['add a movement of no invoice', [copy('movements', 'invoice_id = $sent', { id: 'mov_x', invoice_id: 'inv_x' })], /must add up/],
    ['add a movement of no transaction', [copy('movements', 'invoice_id = $sent', { id: 'mov_x', due_change: 0, transaction_sequence: 99 })], /must name a transaction/],
    ['add a payment of no transaction', [copy('payments', 'amount > 0', { id: 'pay_x', transaction_sequence: 99 })], /must name a transaction and a customer/],
    ['add a payment of no customer', [copy('payments', 'amount > 0', { id: 'pay_x', customer_id: 'cus_x' })], /must name a transaction and a customer/],
    ["take a payment's customer away", ["UPDATE customers SET id = id || 'x' WHERE tenant_id = $tenant"], /rewrite the books/],
  ])('cannot %s', async (_action, statements, reason) => {
    // Citus does not pass on why a worker refused to commit.
    await expect(run(statements)).rejects.toThrow(new RegExp(`${reason.source}|could not commit transaction for shard`));
  });

  test('cannot pay an invoice twice from two transactions at once', async () => {
    const payment = (name: string) => [update('invoice_summaries', PAID, 'sent'), PAY.replace('NAME', name)];
    const first = await world.server.services.database.begin('write', firm.tenantId);
    for (const sql of payment('first')) await first.query(fill(sql));
    await expect(run(payment('unseen').slice(1))).rejects.toThrow(/must add up/);

    const second = run(payment('second')).catch((error: Error) => error.message);
    await untilWaiting(world, 1);
    await first.commit().finally(() => first.close());
    expect(await second).toMatch(/must add up/);
  });

  test("does not let one tenant's transaction stand in for another's, in a statement about both", async () => {
    const other = await world.newFirm();
    await other.invoice();
    // Only the first tenant has a second transaction.
    const both = `
      INSERT INTO movements (tenant_id, id, kind, customer_id, currency, effective_on, transaction_sequence, due_change, credit_change)
      VALUES ${[firm, other].map(({ tenantId }) => `('${tenantId}', 'mov_x', 'PAYMENT', 'cus_x', 'USD', '2020-01-01', 2, 0, 0)`).join()}`;
    await expect(world.sql(both)).rejects.toThrow(/must name a transaction/);
    await world.sql(both.replaceAll(', 2, 0', ', 1, 0'));
  });
});

test.each([
  ['draft', update('invoice_summaries', 'total = 1', 'draft')],
  ['sent', update('invoice_summaries', "due_on = '2998-01-01'", 'sent')],
  ['draft', update('invoices', "customer_id = 'cus_x'", 'draft')],
  ['draft', 'DELETE FROM invoice_summaries WHERE tenant_id = $tenant AND id = $draft'],
] as const)('verify finds that the rows of the %s invoice disagree after: %s', async (name, tampering) => {
  await world.tamper(fill(tampering));
  const { problems } = await verifyBooks(world.server.services.database, firm.tenantId);
  expect(problems).toMatchObject([{ check: 'invoice summaries', record: ids[name] }]);
});
