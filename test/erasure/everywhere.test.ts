// One customer's name is put in every place that can hold it, beside another customer's.
import { zipSync } from 'fflate';
import { issueRecurringInvoices } from '../../src/features/recurring/job';
import { deliverWebhooks } from '../../src/features/webhooks/jobs';
import { verifyBooks } from '../../src/platform/verify/verify';
import { withNewKey } from '../access/keys';
import { newBank } from '../banking/bank';
import { Desk } from '../banking/matching/desk';
import { doEmailJobs, MailServer, smtpError } from '../email/mail-server';
import { transfer } from '../holds/wallets';
import { csv, Files } from '../moving-in/files';
import { customersFound, invoicesFound, paymentsFound, storeTexts } from '../search/support';
import { type Account, connectStripe, Intent } from '../stripe/account';
import { eventually } from '../support/eventually';
import { type Firm, type Reply, usd } from '../support/firm';
import { runOnce } from '../support/jobs';
import { openPage } from '../support/payment-page';
import { ALLOW_LOOPBACK, useReceivers } from '../support/receiver';
import { type TestServer, useWorld } from '../support/world';
import { upload } from '../uploads/images';
import { dumpedRows, erase, ERASED, exportOf, problemsOf } from './support';

const world = useWorld();
const startReceiver = useReceivers();
const mailServer = new MailServer();
afterAll(() => mailServer.stop());

const ZELDA = { name: 'Zelda Quixote', former: 'Zelda Vandersnoot', word: 'quixote', iban: 'NL91ABNA0417164300' };
const OSCAR = { name: 'Oscar Bystander', former: 'Oscar Onlooker', word: 'bystander', iban: 'BE68539007547034' };
const ZELDAS = /zelda|quixote|vandersnoot|0417164300/i;
const OSCARS = /oscar|bystander|onlooker|539007547034/i;

let firm: Firm;
let stripe: Account;
let server: TestServer;
let zelda: Awaited<ReturnType<typeof fillEveryPlace>>;
let exported: Record<string, string>;
let before: { zeldas: Record<string, string[]>; oscars: Record<string, string[]>; books: unknown };
let reply: Reply;

async function fillEveryPlace({ name, former, word, iban }: typeof ZELDA, bank: Desk['bank']) {
  const requests: [mutation: string, input: object, key: string, outcome: Reply][] = [];
  const send = async (mutation: string, input: object) => {
    const key = `key ${requests.length} of ${word.length}`;
    const outcome = await firm.attempt(mutation, input, { key });
    requests.push([mutation, input, key, outcome]);
    return outcome;
  };
  const [email, metadata] = [`${word}@example.com`, { contact: name }];

  // The record came from a file, and has changed since.
  const customers = new Files(firm, 'CUSTOMERS');
  await customers.import(csv('Name,Email', `${former},old-${email}`, `${former},no address`), { skipsBadRows: true });
  await send('importSpreadsheet', await customers.input(csv('Name,Email', `${former},nor this`)));
  await upload(firm, zipSync({ 'list.csv': Buffer.from(`${name.split(' ').reverse().join(';')}\n`, 'latin1') }));
  const customerId = (await firm.list('customers', 'id name')).find((each) => each.name === former).id;
  await new Files(firm, 'OPEN_INVOICES').import(
    csv('Customer,Number,Invoice date,Due date,Amount due', `${former},CR-${word.length},2025-12-01,2025-12-01,-5.00`),
  );
  await send('updateCustomer', { customerId, metadata: { was: former }, address: `${former} House` });
  const details = { name, email, additionalEmails: [`more-${email}`], externalId: word, taxId: `T-${word}`, metadata };
  await send('updateCustomer', { customerId, ...details, buyerReference: name });
  const key = await withNewKey(firm, { customerId, name: `For ${name}` });
  const oldKey = await withNewKey(firm, { customerId, name: `For ${former}` });
  await send('revokeApiKey', { apiKeyId: oldKey.keyId });

  const texts = (id: string) => ({
    customerId,
    externalId: `${id} ${name}`,
    memo: `Dear ${name}`,
    purchaseOrder: name,
    metadata,
    lines: [{ description: `Work for ${name}`, unitPrice: '100.00' }],
  });
  const { invoice: draft } = await send('createInvoice', texts('draft'));
  await send('updateInvoice', { invoiceId: draft.id, metadata: { again: name } });
  await send('cancelInvoice', { invoiceId: (await firm.draft(texts('cancelled'))).id, reason: `${name} left` });
  const movedTo = { customerId: (await firm.customer()).id, lines: [{ description: 'Other', unitPrice: '1' }] };
  const blanks = { externalId: null, memo: null, purchaseOrder: null, buyerReference: null, metadata: null };
  await send('updateInvoice', { invoiceId: (await firm.draft(texts('moved'))).id, ...movedTo, ...blanks });

  // A schedule that has made a draft, and has changed since.
  const calendar = { interval: 'MONTH', startsOn: new Date().toISOString().slice(0, 10), send: false };
  const { recurringInvoice } = await send('createRecurringInvoice', { ...texts('schedule'), ...calendar });
  await runOnce(server.services, issueRecurringInvoices, firm.tenantId);
  await send('updateRecurringInvoice', { recurringInvoiceId: recurringInvoice.id, memo: `Hello ${former}` });

  // Paid from the bank, from Stripe and by hand.
  const desk = new Desk(world, firm, bank, customerId);
  mailServer.refusals.set(`more-${email}`, smtpError(550, `No mailbox for ${name}`));
  const invoice = await desk.invoice('100.00', texts('bank'));
  await doEmailJobs(server.services, firm);
  await send('updateInvoice', { invoiceId: invoice.id, metadata: { later: name } });
  const [line, stray] = await desk.receive(
    { amount: '100.00', text: invoice.number, name, iban },
    { amount: `-${word.length}.00`, text: `To ${iban.replace(/.{4}/g, '$& ')}` },
  );
  expect(line.status).toBe('MATCHED');
  await send('ignoreBankLine', { lineId: stray.id, reason: `Ask ${name}` });
  const [gift] = await desk.receive({ amount: `-${word.length}.50`, name, text: 'Flowers' });
  await desk.match(gift, { splits: [{ accountCode: 'bad-debt' }] });
  await send('createBankRule', { name: former, direction: 'OUT', counterparty: name, accountCode: 'bad-debt' });

  const byCard = await desk.invoice('100.00', texts('card'));
  await stripe.send(new Intent().succeeded(`card ${name}`), new Intent().succeeded(`Gift from ${name}`));
  await send('dismissStripeEvent', { eventId: (await stripe.events('WAITING'))[0].id, reason: `${name} erred` });
  await stripe.send(new Intent().succeeded(former));

  const lines = [{ invoiceLineId: byCard.lines[0].id, net: '10' }];
  const { creditNote } = await send('issueCreditNote', { invoiceId: byCard.id, lines, reason: `${name} complained` });
  await send('emailCreditNote', { creditNoteId: creditNote.id });
  await send('recordPayment', { customerId, amount: usd('7'), externalId: `Cash from ${name}` });
  const payments = await firm.list('payments', 'id customer { id } amountUnapplied { amount }');
  for (const { id: paymentId, customer, amountUnapplied } of payments) {
    if (customer.id !== customerId || amountUnapplied.amount === '0.00') continue;
    const refund = { externalId: `${paymentId} to ${name}`, reason: `${name} asked` };
    await send('refundPayment', { paymentId, amount: usd(amountUnapplied.amount), ...refund });
  }

  // One hold that is still open, and one that has ended.
  const deposit = transfer('cash', 'revenue', '1', { description: `Deposit of ${name}` });
  await send('placeHold', deposit);
  await send('releaseHold', { holdId: (await send('placeHold', deposit)).hold.id });

  expect(requests.filter(([, , , { userErrors }]) => userErrors.length > 0).map(([name]) => name)).toEqual([
    'importSpreadsheet',
  ]);
  const links = await firm.read('Invoice', invoice.id, 'paymentPageUrl pdfUrl');
  return { customerId, requests, key, invoice, draft, recurringInvoice, links };
}

async function booksOf() {
  const { headHash, problems } = await verifyBooks(server.services.database, firm.tenantId);
  const amounts = 'id total { amount } amountDue { amount }';
  const rows = (table: string) => world.sql(`SELECT item::text FROM ${table} AS item ORDER BY 1`);
  return {
    headHash,
    problems,
    balances: await firm.balances(),
    invoices: (await firm.list('invoices', `${amounts} number buyer { name } memo`)).filter(({ number }) => number),
    rows: [await rows('ledger_entries'), await rows('movements'), await rows('payments'), await rows('bank_lines')],
  };
}

const nothingWaits = () =>
  eventually(async () => {
    const sql = `SELECT tenant_id FROM webhook_deliveries WHERE status = 'PENDING'
      UNION ALL SELECT tenant_id FROM webhook_endpoints JOIN book_heads USING (tenant_id) WHERE queued_through < event_sequence`;
    expect(await world.sql(sql)).toEqual([]);
  });

beforeAll(async () => {
  const env = { ...ALLOW_LOOPBACK, ...(await mailServer.start()) };
  server = await world.startServer({ env, worker: [deliverWebhooks] });
  ({ firm, stripe } = await connectStripe(world));
  firm = firm.on(server);
  const echo = await startReceiver(({ body }, response) => void response.end(body));
  await firm.mutate('createWebhookEndpoint', { url: echo.url });

  const bank = await newBank(firm);
  zelda = await fillEveryPlace(ZELDA, bank);
  await fillEveryPlace(OSCAR, bank);
  await storeTexts(server, firm);
  await nothingWaits();
  exported = await exportOf(firm, zelda.customerId);

  before = {
    zeldas: await dumpedRows(world.databaseUrl, firm, ZELDAS),
    oscars: await dumpedRows(world.databaseUrl, firm, OSCARS),
    books: await booksOf(),
  };
  reply = await erase(firm, zelda.customerId);
  await nothingWaits();
}, 300_000);

const KEPT = ['bank_lines', 'credit_notes', 'invoice_lines', 'invoices', 'ledger_transactions', 'payments', 'refunds'];

test('a dump has the name only in the kept records', async () => {
  const erasable = `api_keys bank_rules customers emails events holds invoice_templates matched_postings metadata
    outcomes recurring_invoices search_texts spreadsheet_imports stripe_events uploads webhook_attempts`.split(/\s+/);
  expect(Object.keys(before.zeldas)).toEqual(expect.arrayContaining([...KEPT, ...erasable]));

  const left = await dumpedRows(world.databaseUrl, firm, ZELDAS);
  const { invoices, invoice_lines, original_pdfs, ...others } = left;
  expect(Object.entries(others).filter(([table]) => !KEPT.includes(table))).toEqual([]);
  expect(invoices).toEqual([expect.stringContaining('INV-00000'), expect.stringContaining('INV-00000')]);
  expect(invoice_lines).toHaveLength(2);
  // Only the reasons that were typed in for a credit note and three refunds, and a bank line's text.
  expect(left.ledger_transactions!.filter((row) => !/complained|asked|Flowers/.test(row))).toEqual([]);
  expect(await world.sql("SELECT FROM uploads WHERE media_type = 'application/zip'")).toHaveLength(1);
});

test("another customer's data is as it was", async () => {
  const sorted = (rows: Record<string, string[]>) =>
    Object.entries(rows).map(([table, all]) => [table, all.toSorted()]);
  expect(sorted(await dumpedRows(world.databaseUrl, firm, OSCARS))).toEqual(sorted(before.oscars));
});

test('amounts, hashes and issued invoices are untouched, and the books verify', async () => {
  expect(await booksOf()).toEqual(before.books);
  expect(before.books).toMatchObject({ problems: [] });
  await storeTexts(server, firm);
  expect(await problemsOf(server, firm)).toEqual([]);
});

test('the reply says what stays', () => {
  expect(reply).toMatchObject({ name: 'Erased customer', erasedAt: expect.any(String) });
  expect(reply.erasure.kept).toEqual([
    { what: 'Issued invoices', count: 2 },
    // Two invoices, four payments, a credit note and three refunds.
    { what: 'Ledger transactions', count: 10 },
    { what: 'Payments and refunds', count: 7 },
    { what: 'Credit notes', count: 1 },
    { what: 'Bank lines', count: 1 },
  ]);
});

test('every idempotency key replays, with the same ids and codes, and stores nothing again', async () => {
  const shape = (payload: Reply) =>
    JSON.stringify(payload, ['id', 'code', 'userErrors', ...Object.keys(payload).filter((key) => key !== 'replayed')]);
  for (const [mutation, input, key, outcome] of zelda.requests) {
    const again = await firm.attempt(mutation, input, { key });
    expect([mutation, again.replayed, shape(again)]).toEqual([mutation, true, shape(outcome)]);
    if (again.userErrors.length > 0) expect(again.userErrors[0].message).toMatch(/has been erased/);
  }
  expect(await firm.read('Customer', zelda.customerId, 'name')).toEqual({ name: 'Erased customer' });
});

test('their keys and links have ended, and so have their drafts and schedules', async () => {
  await eventually(async () => expect((await zelda.key.request('{ viewer { id } }')).status).toBe(401));
  expect((await openPage(zelda.links.paymentPageUrl).get('invoice')).status).toBe(403);
  expect((await fetch(zelda.links.pdfUrl)).status).toBe(403);
  expect(await firm.read('Invoice', zelda.invoice.id, 'paymentPageUrl')).toEqual({ paymentPageUrl: null });
  expect(await firm.read('Invoice', zelda.draft.id, 'status memo lines { description }')).toEqual({
    status: 'CANCELLED',
    memo: null,
    lines: [{ description: 'Erased' }],
  });
  expect(await firm.read('RecurringInvoice', zelda.recurringInvoice.id, 'status')).toEqual({ status: 'ENDED' });
  // The firm itself still has the document.
  await eventually(async () => {
    expect((await fetch((await firm.read('Invoice', zelda.invoice.id, 'pdfUrl')).pdfUrl)).status).toBe(200);
  });
});

test('search finds their invoices by number alone, also once its texts are stored afresh', async () => {
  for (const isAfresh of [false, true]) {
    if (isAfresh) await world.sql('DELETE FROM search_cursors');
    for (const found of [customersFound, invoicesFound, paymentsFound]) expect(await found(firm, 'zelda')).toEqual([]);
    expect(await invoicesFound(firm, zelda.invoice.number)).toEqual([zelda.invoice.number]);
    expect(await customersFound(firm, 'oscar')).toEqual([OSCAR.name]);
  }
});

test('nothing bills them, or stores their details again', async () => {
  const { customerId, invoice } = zelda;
  const refused: [string, object][] = [
    ['updateCustomer', { customerId, name: ZELDA.name }],
    ['restoreCustomer', { customerId }],
    ['createInvoice', { customerId, lines: [{ description: 'More', unitPrice: '1' }] }],
    ['updateInvoice', { invoiceId: invoice.id, metadata: { a: 1 } }],
    ['emailInvoice', { invoiceId: invoice.id, recipient: 'quixote@example.com' }],
    ['createApiKey', { customerId, name: 'Again', role: 'READER' }],
  ];
  for (const [mutation, input] of refused) {
    expect([mutation, await firm.refusal(mutation, input)]).toEqual([mutation, 'CUSTOMER_ERASED']);
  }
  const file = csv('Name,Email', `${ZELDA.former},old-quixote@example.com`);
  expect((await new Files(firm, 'CUSTOMERS').preview(file)).rows).toMatchObject([
    { outcome: 'KNOWN', message: expect.stringContaining('has been erased') },
  ]);
});

test('erasing them again changes nothing, and the log has one erasure', async () => {
  const { customerId } = zelda;
  expect((await firm.mutate('eraseCustomer', { customerId }, { select: ERASED })).customer).toEqual(reply);
  const events = await firm.list('events', 'type data');
  expect(events.filter(({ type }) => type.startsWith('customer.eras'))).toMatchObject([
    { type: 'customer.erased', data: { id: customerId, name: 'Erased customer', email: null } },
    { type: 'customer.erasure_completed', data: { id: customerId } },
  ]);
});

test('the export had everything about them, and nothing about anyone else', () => {
  const naming = Object.keys(exported).filter((name) => !name.endsWith('.pdf') && ZELDAS.test(exported[name]!));
  const files = `api-keys bank-accounts bank-lines credit-notes customer emails events invoice-lines invoices
    invoice-templates ledger-transactions payments recurring-invoices refunds stripe-events webhook-deliveries
    found-by-name/bank-lines found-by-name/bank-rules found-by-name/holds found-by-name/import-messages
    found-by-name/journal-entries found-by-name/refusals found-by-name/stripe-events`;
  expect(naming).toEqual(expect.arrayContaining(files.split(/\s+/).map((name) => `${name}.json`)));
  // Three spreadsheets, a ZIP and two bank files.
  expect(naming.filter((name) => name.includes('upl_'))).toHaveLength(6);
  expect(Object.keys(exported).filter((name) => name.endsWith('.pdf'))).toHaveLength(3);
  expect(Object.entries(exported).filter(([, text]) => OSCARS.test(text))).toEqual([]);

  expect(JSON.parse(exported['customer.json']!)).toMatchObject([
    { name: ZELDA.name, metadata: { contact: ZELDA.name } },
  ]);
  expect(JSON.parse(exported['invoices.json']!)).toContainEqual(
    expect.objectContaining({ number: zelda.invoice.number, total: 10_000, status: 'PAID' }),
  );
  expect(exported['events.json']).toContain(ZELDA.former);
  expect(exported['api-keys.json']).not.toMatch(/qk_|hash/);
  for (const [name, text] of Object.entries(exported)) if (name.endsWith('.json')) JSON.parse(text);
});

test('afterwards the export has only the kept records', async () => {
  const files = Object.entries(await exportOf(firm, zelda.customerId));
  const naming = files.filter(([name, text]) => name.endsWith('.json') && ZELDAS.test(text)).map(([name]) => name);
  expect(naming.sort()).toEqual(KEPT.map((table) => `${table.replace('_', '-')}.json`).sort());
});
