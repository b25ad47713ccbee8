import { createCustomer } from '../../src/features/customers/create-customer';
import { createInvoice } from '../../src/features/invoices/create-invoice';
import { sendInvoice } from '../../src/features/invoices/send-invoice';
import { settleInvoice } from '../../src/features/payments/settle-invoice';
import { serverTask } from '../../src/platform/access/principal';
import type { Transaction } from '../../src/platform/database/transaction';
import { addDays, type Day } from '../../src/platform/values/dates';
import type { Firm, Reply } from '../support/firm';
import type { TestServer, World } from '../support/world';

/** From here on, the statistics change only when a test says ANALYZE. */
export async function stopAutovacuum(world: World) {
  for (const { tablename } of await world.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")) {
    await world.sql(`ALTER TABLE ${tablename} SET (autovacuum_enabled = off)`);
  }
}

/** Goes straight to the writer, which is quicker than a request for each. */
export function writeAll(world: World, { tenantId }: Firm, operation: Reply, inputs: object[]): Promise<Reply[]> {
  const { writer } = world.server.services;
  return Promise.all(
    inputs.map(async (input) => (await writer.submit(serverTask(tenantId, 'scheduler'), operation, input)).result),
  );
}

const FIRST_DAY = '2020-01-01' as Day;

/** Sends ten invoices a day from 1 January 2020, to the customers in turn, and settles them on their day. */
export async function trade(world: World, firm: Firm, count: number, { unpaid = 0, customerCount = 100 } = {}) {
  const write = (operation: Reply, inputs: object[]) => writeAll(world, firm, operation, inputs);
  const dayOf = (index: number) => addDays(FIRST_DAY, Math.floor(index / 10));
  const customers = await write(createCustomer, Array(Math.min(count, customerCount)).fill({ name: 'Customer' }));
  const customerIds: string[] = customers.map(({ customer }) => customer.id);
  const lines = [{ description: 'Work', unitPrice: '1' }];
  const drafts = await write(
    createInvoice,
    Array.from({ length: count }, (_, index) => ({
      customerId: customerIds[index % customerCount],
      dueOn: '2999-01-01',
      lines,
    })),
  );
  const invoiceIds: string[] = drafts.map(({ invoice }) => invoice.id);
  await write(
    sendInvoice,
    invoiceIds.map((invoiceId, index) => ({ invoiceId, issuedOn: dayOf(index) })),
  );
  await write(
    settleInvoice,
    invoiceIds.slice(0, count - unpaid).map((invoiceId, index) => ({ invoiceId, receivedOn: dayOf(index) })),
  );
  return { customerIds, invoiceIds };
}

/** Gives a tenant statistics in which one customer, one day and three accounts seem to be all that there is. */
export async function analyseWhileSmall(world: World, firm: Firm) {
  const customerId = (await firm.customer()).id;
  await Promise.all(
    Array.from({ length: 30 }, async (_, index) => {
      await firm.mutate('updateTenant', { name: `Firm ${index}` });
      await firm.mutate('settleInvoice', { invoiceId: (await firm.invoice({ customerId })).id });
    }),
  );
  await world.sql('ANALYZE');
}

/**
 * Rows and index entries that PostgreSQL has read on this connection lately. Take the difference of two calls.
 * Of summaries and schedules only live rows count: how long replaced ones stay in the indexes depends on other test files.
 */
export async function rowsReadSoFar(transaction: Transaction, table?: string) {
  const [read] = await transaction.query<{ rows: number }>(
    `SELECT sum(CASE
         WHEN indrelid = ANY ($2::regclass[]) THEN pg_stat_get_xact_tuples_fetched(oid)
         WHEN oid = ANY ($2::regclass[]) THEN pg_stat_get_xact_tuples_fetched(oid) + pg_stat_get_xact_tuples_returned(oid)
         ELSE pg_stat_get_xact_tuples_returned(oid) END)::integer AS rows
     FROM pg_class LEFT JOIN pg_index ON indexrelid = oid
     WHERE CASE WHEN $1::regclass IS NULL THEN relnamespace = 'public'::regnamespace ELSE $1 IN (oid, indrelid) END`,
    [table, ['invoice_summaries', 'recurring_invoices', 'recurring_periods']],
  );
  return read!.rows;
}

/** The rows that a server's transactions read during the work, with new plans: of one table, or of all. */
export async function rowsRead({ services: { database } }: TestServer, work: () => Promise<unknown>, table?: string) {
  const begin = database.begin.bind(database);
  const counts: Promise<number>[] = [];
  const spy = jest.spyOn(database, 'begin').mockImplementation(async (pool, tenantId) => {
    const transaction = await begin(pool, tenantId);
    if (pool === 'control') return transaction;
    await transaction.query('DISCARD PLANS');
    const before = await rowsReadSoFar(transaction, table);
    counts.push(beforeEnd(transaction, async () => (await rowsReadSoFar(transaction, table)) - before));
    return transaction;
  });
  await work().finally(() => spy.mockRestore());
  const total = (await Promise.all(counts)).reduce((sum, count) => sum + count, 0);
  if (total === 0) throw new Error('The work read nothing that was counted.');
  return total;
}

/** `selection` takes `$after`, and asks for its `endCursor`. */
export async function rowsReadForSecondPage(world: World, firm: Firm, selection: string, table: string) {
  const query = `query ($after: String) { ${selection} }`;
  const [, after] = /"endCursor":"([^"]+)"/.exec(JSON.stringify(await firm.query(query)))!;
  return rowsRead(world.server, () => firm.query(query, { after }), table);
}

function beforeEnd<Result>(transaction: Transaction, step: () => Promise<Result>) {
  return new Promise<Result>((resolve, reject) => {
    for (const name of ['commit', 'close'] as const) {
      const end = transaction[name].bind(transaction);
      transaction[name] = async () => {
        if (transaction.isOpen) await step().then(resolve, reject);
        return end();
      };
    }
  });
}
