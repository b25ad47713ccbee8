import { type Firm, mutationText, usd } from '../support/firm';
import { dumpBooks } from '../support/rows';
import { useWorld } from '../support/world';

const world = useWorld();
let firm: Firm;
let customerId: string;
let before: object;

beforeAll(async () => {
  firm = await world.newFirm();
  customerId = (await firm.customer()).id;
  before = await dumpBooks(world, firm.tenantId);
});

afterEach(async () => expect(await dumpBooks(world, firm.tenantId)).toEqual(before));

const invoiceWith = (line: object, rest = {}) => ({
  customerId,
  dueOn: '2030-01-01',
  lines: [{ description: 'Work', unitPrice: '1', ...line }],
  ...rest,
});
const nested = (depth: number): object => (depth === 0 ? {} : { inner: nested(depth - 1) });

test.each([
  ['an amount as a JSON number', { unitPrice: 10000 }, {}, /Send a string/],
  ['a thousands separator', { unitPrice: '1,234.50' }, {}, /no thousands separator/],
  ['a decimal comma', { unitPrice: '12,50' }, {}, /a point before the decimals/],
  ['an exponent', { unitPrice: '1e3' }, {}, /not a plain number/],
  ['an empty amount', { unitPrice: '' }, {}, /not a plain number/],
  ['endless digits', { unitPrice: '1'.repeat(1000) }, {}, /at most 64 characters/],
  ['a number that has lost digits', { quantity: 0.1 + 0.2 }, {}, /as a string/],
  ['an unknown currency', {}, { currency: 'EURO' }, /ISO 4217/],
  ['30 February', {}, { dueOn: '2030-02-30' }, /not a date/],
  ['a date that could be read two ways', {}, { dueOn: '01/02/2030' }, /YYYY-MM-DD/],
  ['a time where a day belongs', {}, { dueOn: '2030-01-01T23:00:00-08:00' }, /with no time/],
  ['JSON nested too deep', {}, { metadata: nested(40) }, /nest at most/],
])('%s is refused before anything runs', async (_case, line, rest, message) => {
  const { status, errors } = await firm.request(mutationText('createInvoice'), {
    key: 'key',
    input: invoiceWith(line, rest),
  });
  expect(status).toBe(400);
  expect(errors).toMatchObject([
    { message: expect.stringMatching(message), extensions: { code: 'BAD_USER_INPUT', retryable: false } },
  ]);
});

test.each([
  [{ description: ' ' }, {}, 'lines.0.description'],
  [{ description: 'x'.repeat(2001) }, {}, 'lines.0.description'],
  [{ description: 'a\0b' }, {}, 'lines.0.description'],
  [{ description: '\ud800' }, {}, 'lines.0.description'],
  [{ unitPrice: '-1' }, {}, 'lines.0.unitPrice'],
  [{ unitPrice: '0.000000001' }, {}, 'lines.0.unitPrice'],
  [{ quantity: 1e-9 }, {}, 'lines.0.quantity'],
  [{ discountPercent: '100.01' }, {}, 'lines.0.discountPercent'],
  [{ taxPercent: -1 }, {}, 'lines.0.taxPercent'],
  [{}, { lines: [] }, 'lines'],
  [{}, { platformFeePercent: 101 }, 'platformFeePercent'],
  [{}, { customerId: 'cus_\0' }, 'customerId'],
  [{}, { externalId: 'x'.repeat(256) }, 'externalId'],
  [{}, { metadata: ['a list'] }, 'metadata'],
  [{}, { metadata: { note: 'x'.repeat(20_000) } }, 'metadata'],
  [{}, { metadata: { 'a\0': 1 } }, 'metadata'],
  [{}, { metadata: { deep: ['\0'] } }, 'metadata.deep.0'],
])('invalid input names its field (%#)', async (line, rest, field) => {
  const { userErrors } = await firm.attempt('createInvoice', invoiceWith(line, rest));
  expect(userErrors).toMatchObject([
    { code: 'INVALID_INPUT', field: ['input', ...field.split('.')], message: expect.stringContaining('must') },
  ]);
});

test.each([usd('0'), usd('-5'), usd('1.001'), usd('10000000000000000'), { amount: '1935.5', currency: 'JPY' }])(
  'a payment of %j is refused',
  async (amount) => {
    const { userErrors } = await firm.attempt('recordPayment', { customerId, amount, externalId: 'wire' });
    expect(userErrors).toMatchObject([{ code: 'INVALID_INPUT', field: ['input', 'amount', 'amount'] }]);
  },
);

test.each(['', 'k'.repeat(256), 'a\0', '\udc00'])('a bad idempotency key is refused (%#)', async (key) => {
  const { userErrors } = await firm.attempt('createCustomer', { name: 'Fine' }, { key });
  expect(userErrors).toMatchObject([{ code: 'INVALID_INPUT', field: ['idempotencyKey'] }]);
});

test.each([
  ['customers(first: 251) { nodes { id } }', /from 0 to 250/],
  ['customers(first: -1) { nodes { id } }', /from 0 to 250/],
  ['customers(after: "nonsense") { nodes { id } }', /not a cursor/],
  ['customers(search: "a\\u0000") { nodes { id } }', /NUL/],
  ['invoices(filter: { number: "\\u0000" }) { nodes { id } }', /NUL/],
  ['node(id: "inv_\\u0000") { id }', /NUL/],
  ['events(types: ["invoice.payed"]) { nodes { id } }', /invoice\.paid/],
])('%s is a clear error', async (field, message) => {
  const { errors } = await firm.request(`{ ${field} }`);
  expect(errors).toMatchObject([
    { message: expect.stringMatching(message), extensions: { code: 'BAD_USER_INPUT', retryable: false } },
  ]);
});

test("one list refuses another's cursor", async () => {
  const { eventCursor } = await firm.query('{ eventCursor }');
  const { errors } = await firm.request('query ($after: String) { transactions(after: $after) { nodes { id } } }', {
    after: eventCursor,
  });
  expect(errors[0].extensions.code).toBe('BAD_USER_INPUT');
});

test('a body that is not JSON gets an error in the usual shape', async () => {
  const response = await firm.fetch('/graphql', {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: '{"query":',
  });
  expect([response.status, await response.json()]).toMatchObject([
    400,
    { errors: [{ extensions: { code: 'BAD_REQUEST', retryable: false } }] },
  ]);
});

test('more bad values than are reported still make a request that is not worth retrying', async () => {
  const lines = Array.from({ length: 60 }, () => ({ description: 'Work', unitPrice: '12,50' }));
  const { status, errors } = await firm.request(mutationText('createInvoice'), {
    key: 'key',
    input: invoiceWith({}, { lines }),
  });
  expect(status).toBe(400);
  expect(errors.at(-1).message).toMatch(/Too many errors/);
  for (const { extensions } of errors) expect(extensions).toEqual({ code: 'BAD_USER_INPUT', retryable: false });
});
