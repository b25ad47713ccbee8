import { randomBytes } from 'node:crypto';
import { getIntrospectionQuery } from 'graphql';
import { MAX_DOWNLOADS_AT_ONCE } from '../../src/features/documents/api/downloads';
import { Allowance, bytesInFlight } from '../../src/platform/graphql/limits/allowance';
import { MAX_READS_PER_TENANT } from '../../src/platform/graphql/limits/read-turns';
import { MAX_BODY_BYTES } from '../../src/platform/http/server';
import { eventually } from '../support/eventually';
import type { Firm, Reply } from '../support/firm';
import { useWorld } from '../support/world';
import { upload } from '../uploads/images';
import { aliases, OVERSIZED, SETTLE, times } from './documents';

const world = useWorld();
const REFUSED = { code: 'BAD_USER_INPUT', retryable: false };
let firm: Firm;

beforeAll(async () => {
  firm = await world.newFirm();
});

test.each(OVERSIZED)('a document past the limit on %s is refused', async (_name, word, document) => {
  expect(await firm.request(document)).toMatchObject({
    status: 400,
    errors: [{ message: expect.stringContaining(word), extensions: REFUSED }],
  });
});

test('introspection passes with every option', async () => {
  const options = { specifiedByUrl: true, directiveIsRepeatable: true, schemaDescription: true, oneOf: true };
  const { __schema } = await firm.query(getIntrospectionQuery({ ...options, inputValueDeprecation: true }));
  expect(__schema.queryType.name).toBe('Query');
});

test.each([
  ['{ tenant { ', 'GRAPHQL_PARSE_FAILED'],
  ['{ tenant { nothing } }', 'GRAPHQL_VALIDATION_FAILED'],
  ['{ ...a } fragment a on Query { ...a }', 'GRAPHQL_VALIDATION_FAILED'],
])('the mistake in %s is named and located', async (document, code) => {
  expect(await firm.request(document)).toMatchObject({
    status: 400,
    errors: [{ locations: [{ line: 1 }], extensions: { code, retryable: false } }],
  });
});

test('an invoice of 1,000 lines can be written into the document itself', async () => {
  const lines = '{ description: "Work", quantity: 2, unitPrice: "1.50", discountPercent: 0, taxPercent: 20 }';
  const { createInvoice } = await firm.query(`mutation {
    createInvoice(idempotencyKey: "long", input: {
      customerId: "${(await firm.customer()).id}", dueOn: "2999-01-01", lines: [${lines.repeat(1_000)}]
    }) { invoice { lines { id } } }
  }`);
  expect(createInvoice.invoice.lines).toHaveLength(1_000);
});

test('a body is limited whether or not its length is declared', async () => {
  const body = (length: number) => JSON.stringify({ query: '{ __typename }' }).padEnd(length);
  const post = (content: RequestInit['body']) =>
    firm.fetch('/graphql', {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: content,
      duplex: 'half',
    });
  for (const wrap of [(text: string) => text, (text: string) => new Blob([text]).stream()]) {
    expect((await post(wrap(body(MAX_BODY_BYTES)))).status).toBe(200);
    const refused = await post(wrap(body(MAX_BODY_BYTES + 1)));
    expect([refused.status, await refused.text()]).toEqual([413, expect.stringContaining(String(MAX_BODY_BYTES))]);
  }
});

test('an error does not quote a huge value whole', async () => {
  const { errors } = await firm.request('query ($id: ID!) { node(id: $id) { id } }', { id: ['x'.repeat(500_000)] });
  expect(errors[0].message).toMatch(/^Variable "\$id".{0,1000}$/);
});

describe('a bad argument further on stops the mutations before it', () => {
  const nested = (selection: string) =>
    `createCustomer(idempotencyKey: "second", input: { name: "Second" }) { customer { ${selection} } }`;
  const tooMany = '{ idempotencyKey: "k", input: { invoiceId: "" } }'.repeat(501);

  test.each([
    ['a page size', '', nested('invoices(first: 251) { nodes { id } }')],
    ['a cursor', '', nested('invoices(after: "nonsense") { nodes { id } }')],
    ['a cursor of another list', '($cursor: String)', nested('invoices(after: $cursor) { nodes { id } }')],
    ['a range of dates', '', nested('statement(from: "2020-02-01", through: "2020-01-01") { __typename }')],
    ['a bulk size', '', `settleInvoices(settlements: [${tooMany}]) { replayed }`],
    ['a null key', '($key: String = "k")', 'markOverdueInvoices(idempotencyKey: $key) { replayed }'],
  ])('%s', async (_name, variables, second) => {
    const fresh = await world.newFirm();
    const first = 'first: createCustomer(idempotencyKey: "first", input: { name: "First" }) { replayed }';
    const cursor = (await fresh.query('{ eventCursor }')).eventCursor;
    const { errors } = await fresh.request(`mutation ${variables} { ${first} ${second} }`, { key: null, cursor });
    expect(errors).toMatchObject([{ extensions: REFUSED }]);
    expect(await fresh.list('customers')).toEqual([]);
  });

  test('but a good cursor does not', async () => {
    const customerId = (await firm.customer()).id;
    const [older] = [await firm.draft({ customerId }), await firm.draft({ customerId })];
    const { invoices } = await firm.read('Customer', customerId, 'invoices(first: 1) { pageInfo { endCursor } }');
    const select = `customer { invoices(after: "${invoices.pageInfo.endCursor}") { nodes { id } } }`;
    const { customer } = await firm.mutate('updateCustomer', { customerId, name: 'Renamed' }, { select });
    expect(customer.invoices.nodes).toEqual([{ id: older.id }]);
  });
});

test('501 settlements in a variable are refused', async () => {
  const items = times(501, (index) => ({ idempotencyKey: `${index}`, input: { invoiceId: 'inv_none' } }));
  expect((await firm.request(SETTLE, { items })).errors).toMatchObject([{ extensions: REFUSED }]);
});

test('a reply that turns out too large is refused, and gives its memory back', async () => {
  const lines = times(1_000, () => ({ description: 'x'.repeat(900), unitPrice: '1' }));
  const { id } = await firm.draft({ lines });
  for (const select of [`lines { ${aliases(400, 'id')} }`, `lines { ${aliases(20, 'description')} }`]) {
    const { errors } = await firm.request(`{ invoice(id: "${id}") { ${select} } }`);
    expect(errors).toMatchObject([{ message: expect.stringContaining('fewer fields'), extensions: REFUSED }]);
  }
  await eventually(() => expect(bytesInFlight()).toBe(0));
});

test('a tenant that holds all its memory is turned away, and another is not', async () => {
  const full = await world.newFirm();
  const lines = times(200, () => ({ description: randomBytes(500).toString('hex'), unitPrice: '1' }));
  const { pdfUrl } = await full.read('Invoice', (await full.draft({ lines })).id, 'pdfUrl');
  const files = [pdfUrl.replace(full.url, ''), `/uploads/${(await upload(full, 'a'.repeat(100_000))).id}`];
  await eventually(() => expect(bytesInFlight()).toBe(0));
  const held: Allowance[] = [];
  for (let next = new Allowance(full.tenantId); next.room > 0; next = new Allowance(full.tenantId)) {
    next.charge(next.room);
    held.push(next);
  }
  for (const url of files) expect((await full.fetch(url)).status).toBe(503);
  const body = JSON.stringify({ query: '{ __typename }' });
  const headers = { 'content-type': 'application/json' };
  for (const content of [body, new Blob([body]).stream()]) {
    const response = await full.fetch('/graphql', { method: 'POST', headers, body: content, duplex: 'half' });
    expect([response.status, await response.json()]).toMatchObject([
      503,
      { errors: [{ extensions: { code: 'UNAVAILABLE', retryable: true } }] },
    ]);
  }
  await firm.query('{ tenant { id } }');
  for (const allowance of held) allowance.release();
  await full.query('{ tenant { id } }');
});

test.each([
  'statement(from: "2026-01-01", through: "2026-01-31", first: 1) { isOutdated }',
  'erasure { kept { count } }',
  'erasure { obstacles { code } }',
])('%s, which is worked out for each parent, cannot be asked for without end', async (field) => {
  const many = await world.newFirm();
  for (let count = 0; count < 5; count++) await many.customer();
  // A request has room for under 2,048 such values, and the versions take 1,950 of them.
  const versions = times(390, (index) => `v${index}: version`).join(' ');
  const ask = (count: number) =>
    many.request(`{ customers(first: 5) { nodes { ${versions} ${aliases(count, field)} } } }`);
  expect((await ask(2)).errors).toBeUndefined();
  expect((await ask(20)).errors[0]).toMatchObject({ message: expect.stringContaining('fewer fields') });
});

test.each([
  ['refunds', (busy: Firm) => busy.query('{ refunds { nodes { id } } }')],
  ['uploads', async (busy: Firm) => (await busy.fetch('/uploads/upl_none')).json()],
])("one tenant's slow reads of %s leave connections for another", async (table, read) => {
  const [busy, quiet] = [await world.newFirm(), await world.newFirm()];
  const blocker = await world.connect();
  await blocker.query(`BEGIN; LOCK ${table}`);
  const slow = times(30, () => read(busy));
  const reading = () =>
    world.sql('SELECT FROM pg_stat_activity WHERE application_name = $1', [`quittance read ${busy.tenantId}`]);
  try {
    await eventually(async () => expect((await reading()).length).toBeGreaterThanOrEqual(MAX_READS_PER_TENANT));
    expect(await quiet.query('{ tenant { id } }')).toEqual({ tenant: { id: quiet.tenantId } });
    expect(await reading()).toHaveLength(MAX_READS_PER_TENANT);
  } finally {
    await blocker.query('ROLLBACK');
  }
  expect(await Promise.all(slow)).toHaveLength(30);
});

test("one tenant's downloads cannot queue without end for the connections of all", async () => {
  const busy = await world.newFirm();
  const blocker = await world.connect();
  await blocker.query('BEGIN; LOCK credit_notes');
  const messages: string[] = [];
  const downloads = times(MAX_DOWNLOADS_AT_ONCE + 1, async () => {
    const { errors }: Reply = await (await busy.fetch('/documents/crn_none.pdf')).json();
    messages.push(errors[0].message);
  });
  try {
    await eventually(() => expect(messages.join()).toContain('Too many documents'));
  } finally {
    await blocker.query('ROLLBACK');
    await Promise.all(downloads);
  }
  expect((await busy.fetch('/documents/crn_none.pdf')).status).toBe(404);
});
