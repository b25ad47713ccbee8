// What PostgreSQL lets the server's own role do to append-only rows, and what `verify` says of an erasure.
import { declared } from '../../src/platform/features';
import { withNewKey } from '../access/keys';
import { place } from '../holds/wallets';
import { Files } from '../moving-in/files';
import { type Firm, usd } from '../support/firm';
import { useWorld } from '../support/world';
import { beginErasure, erase, problemsOf } from './support';

const world = useWorld();

let firm: Firm;
let zelda: Awaited<ReturnType<typeof customerWithRecords>>;
let oscar: typeof zelda;
let finish: () => Promise<void>;

async function customerWithRecords(name: string) {
  const metadata = { name };
  const customerId = (await firm.customer({ name, metadata })).id;
  const texts = { customerId, memo: name, metadata, lines: [{ description: name, unitPrice: '100' }] };
  const invoiceId = (await firm.invoice({ ...texts, externalId: name })).id;
  const payment = { customerId, amount: usd('100'), externalId: name, invoiceIds: [invoiceId] };
  const paymentId = (await firm.mutate('recordPayment', payment)).payment.id;
  const cancelledId = (await firm.draft(texts)).id;
  await firm.mutate('cancelInvoice', { invoiceId: cancelledId });
  await firm.attempt('settleInvoice', { invoiceId }, { key: `settle ${name}` });
  await firm.attempt('importSpreadsheet', await new Files(firm, 'CUSTOMERS').input(`Name,Email\n${name},bad`), {
    key: name,
  });
  return { customerId, invoiceId, paymentId, cancelledId, keyId: (await withNewKey(firm, { customerId })).keyId };
}

beforeAll(async () => {
  firm = await world.newFirm();
  const { endpoint } = await firm.mutate('createWebhookEndpoint', { url: 'https://receiver.invalid/hook' });
  zelda = await customerWithRecords('Zelda');
  oscar = await customerWithRecords('Oscar');
  await place(firm, 'cash', 'revenue', '1', { description: 'Zelda' });
  await world.sql(
    `INSERT INTO webhook_deliveries (tenant_id, id, endpoint_id, event_sequence, status, created_at)
     SELECT tenant_id, subject_id, $1, sequence, 'DEAD_LETTER', now() FROM events WHERE type = 'customer.created'`,
    [endpoint.id],
  );
  await world.sql(`
    INSERT INTO webhook_attempts (tenant_id, delivery_id, number, attempted_at, duration_ms, response_status, response_excerpt)
    SELECT tenant_id, id, 1, now(), 1, 500, 'Sorry' FROM webhook_deliveries`);
  finish = await beginErasure(world.server, firm, zelda.customerId);
});

/** As the server's role, under the tenant's setting. It gives how many rows changed, and rolls back. */
async function attempt(sql: string) {
  const undo = new Error('undo');
  let count = 0;
  await world.server.services.database
    .run('background', firm.tenantId, async (transaction) => {
      expect(await transaction.query('SELECT current_user AS role')).toEqual([{ role: 'quittance_server' }]);
      count = (await transaction.query(`${sql} RETURNING true`)).length;
      throw undo;
    })
    .catch((error) => (error === undo ? undefined : Promise.reject(error)));
  return count;
}

const REFUSED = /would rewrite the books|erased_is_blank/;
const ERASED_SNAPSHOT = 'erased_snapshot(subject_id, snapshot)';
const LOST_MESSAGE = `refusal::jsonb || '{"message": "This named a customer who has been erased."}'`;

const erasing = ({ customerId, invoiceId, cancelledId }: typeof zelda) => [
  `UPDATE events SET snapshot = ${ERASED_SNAPSHOT}::json WHERE subject_id = '${customerId}'`,
  `UPDATE events SET snapshot = ${ERASED_SNAPSHOT}::json WHERE subject_id = '${invoiceId}'`,
  `UPDATE invoices SET memo = NULL WHERE id = '${cancelledId}'`,
  `UPDATE invoice_lines SET description = 'Erased' WHERE invoice_id = '${cancelledId}'`,
  `UPDATE webhook_attempts SET response_excerpt = NULL WHERE delivery_id = '${customerId}'`,
];
const erasingByName = [
  `UPDATE outcomes SET refusal = (${LOST_MESSAGE})::json WHERE key = 'Zelda'`,
  "UPDATE holds SET description = 'Erased', metadata_id = NULL",
];

test("while a customer is being erased, it allows exactly the erasure's changes, and to nobody else's rows", async () => {
  for (const sql of [...erasing(zelda), ...erasingByName]) expect([sql, await attempt(sql)]).not.toEqual([sql, 0]);
  for (const sql of erasing(oscar)) await expect(attempt(sql)).rejects.toThrow(REFUSED);
});

test('it allows nothing else, not even along with such a change', async () => {
  const { customerId, invoiceId, paymentId, cancelledId } = zelda;
  const event = (changes: string, id = invoiceId) => `UPDATE events SET ${changes} WHERE subject_id = '${id}'`;
  const erased = `snapshot = ${ERASED_SNAPSHOT}::json`;
  const forbidden = [
    ...["type = 'invoice.paid'", "actor = 'other'", 'occurred_at = now()', `subject_id = '${cancelledId}'`].map(
      (change) => event(`${erased}, ${change}`),
    ),
    event(`snapshot = jsonb_set(${ERASED_SNAPSHOT}, '{packed,1,3}', '"1"')::json`),
    event(`snapshot = jsonb_set(${ERASED_SNAPSHOT}, '{packed,0,0}', '"Other"')::json`, paymentId),
    event(`snapshot = (${ERASED_SNAPSHOT} || '{"name": "Other"}')::json`, customerId),
    event("snapshot = '{}'"),
    `UPDATE events SET ${erased} WHERE type = 'webhook_endpoint.created'`,
    `DELETE FROM events WHERE subject_id = '${customerId}'`,

    ...['buyer = NULL', 'memo = NULL', 'external_id = NULL, memo = NULL'].map(
      (change) => `UPDATE invoices SET ${change} WHERE id = '${invoiceId}'`,
    ),
    `UPDATE invoice_lines SET description = 'Erased' WHERE invoice_id = '${invoiceId}'`,
    `UPDATE invoices SET memo = 'Other' WHERE id = '${cancelledId}'`,
    `UPDATE invoices SET memo = NULL, subtotal = 1, total = 1 WHERE id = '${cancelledId}'`,
    `UPDATE invoice_lines SET description = 'Other' WHERE invoice_id = '${cancelledId}'`,
    `UPDATE invoice_lines SET description = 'Erased', net = 1 WHERE invoice_id = '${cancelledId}'`,
    `UPDATE payments SET external_id = NULL WHERE id = '${paymentId}'`,
    "UPDATE ledger_transactions SET description = 'Erased'",
    "UPDATE holds SET description = 'Other'",
    "UPDATE holds SET description = 'Erased', metadata_id = 'other'",
    "UPDATE holds SET description = 'Erased', entries = '[]'",

    `UPDATE webhook_attempts SET response_excerpt = NULL, response_status = 200 WHERE delivery_id = '${customerId}'`,
    `UPDATE webhook_attempts SET response_excerpt = 'Other' WHERE delivery_id = '${customerId}'`,

    `UPDATE outcomes SET refusal = (${LOST_MESSAGE} || '{"code": "NOT_FOUND"}')::json WHERE key = 'Zelda'`,
    `UPDATE outcomes SET refusal = (${LOST_MESSAGE})::json, fingerprint = sha256('') WHERE key = 'Zelda'`,
    `UPDATE outcomes SET refusal = (${LOST_MESSAGE})::json WHERE key = 'settle Zelda'`,
    `UPDATE outcomes SET refusal = (refusal::jsonb || '{"message": "Other"}')::json WHERE key = 'Zelda'`,
    "UPDATE outcomes SET refusal = NULL, result = '{}' WHERE key = 'Zelda'",
    "DELETE FROM outcomes WHERE key = 'Zelda'",

    'DELETE FROM metadata',
    "UPDATE metadata SET value = '{}'",
    `UPDATE customers SET name = 'Zelda', erased_at = NULL WHERE id = '${customerId}'`,
    `UPDATE customers SET erased_at = now() WHERE id = '${oscar.customerId}'`,
    'DELETE FROM erasures',
  ];
  const answers = [];
  for (const sql of forbidden) answers.push([sql, await attempt(sql).catch(({ message }) => message)]);
  expect(answers).toEqual(forbidden.map((sql) => [sql, expect.stringMatching(REFUSED)]));
});

test('a row in `erasures` opens nothing of a customer whose record is not erased', async () => {
  const [update] = erasing(oscar);
  const pretend = world.server.services.database.run('background', firm.tenantId, async (transaction) => {
    await transaction.query(
      "INSERT INTO erasures (tenant_id, customer_id, event_sequence, holding, last_id) VALUES ($1, $2, 1, '', '')",
      [firm.tenantId, oscar.customerId],
    );
    await transaction.query(update!);
  });
  await expect(pretend).rejects.toThrow(REFUSED);
});

test('once the erasure is completed, it allows nothing, and the erasure cannot be opened again', async () => {
  await finish();
  expect(await problemsOf(world.server, firm)).toEqual([]);
  const reopening = 'UPDATE erasures SET completed_at = NULL';
  await world.tamper("UPDATE invoices SET memo = 'Back' WHERE id = $1", [zelda.cancelledId]);
  for (const sql of [...erasing(zelda), ...erasingByName, reopening])
    await expect(attempt(sql)).rejects.toThrow(REFUSED);
});

test.each([
  ['customers', 'id', 'erased_at = NULL', 'customerId', 'erasure'],
  ['events', 'subject_id', `snapshot = '{"name": "Ivy"}'`, 'customerId', 'erased data'],
  ['api_keys', 'id', 'revoked_at = NULL', 'keyId', 'erased data'],
  ['invoice_lines', 'invoice_id', "description = 'Ivy'", 'cancelledId', 'erased data'],
] as const)('verify notices %s that has come back', async (table, column, change, kind, check) => {
  firm = await world.newFirm();
  const ids = await customerWithRecords('Ivy');
  await erase(firm, ids.customerId);
  await world.tamper(`UPDATE ${table} SET ${change} WHERE ${column} = $1`, [ids[kind]]);
  expect(await problemsOf(world.server, firm)).toMatchObject([{ check, record: ids[kind] }]);
});

test('every table that refers to a customer, or to a record of theirs, is declared in `personalData`', async () => {
  const columns = await world.sql(`
    SELECT table_name::text AS table, column_name::text AS column FROM information_schema.columns
    WHERE table_schema = current_schema() AND table_name IN (SELECT tablename FROM pg_policies)`);
  const keys = await world.sql(
    "SELECT conrelid::regclass::text AS table, confrelid::regclass::text AS target FROM pg_constraint WHERE contype = 'f'",
  );
  // By a foreign key or, since those slow settling, by a column's name.
  const referring = new Set(['customers']);
  for (const target of referring) {
    const names = [`${target.replace(/s$/, '')}_id`, ...(target === 'invoices' ? ['document_id'] : [])];
    for (const { table, column } of columns) if (names.some((name) => column.endsWith(name))) referring.add(table);
    for (const key of keys) if (key.target === target) referring.add(key.table);
  }

  const queries = declared('personalData').flatMap(({ records, exported = {} }) => [
    records,
    ...Object.values(exported),
  ]);
  const undeclared = [...referring].filter((table) => !new RegExp(`FROM ${table}\\b`).test(queries.join('\n')));
  // Two are exported as files, and the third is the record of the erasure itself.
  expect(undeclared.sort()).toEqual(['e_invoice_files', 'erasures', 'original_pdfs']);
});
