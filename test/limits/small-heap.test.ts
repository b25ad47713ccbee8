// The built server in a process of its own, where running out of memory would end it.
import { getIntrospectionQuery } from 'graphql';
import { createInvoice } from '../../src/features/invoices/create-invoice';
import { sendInvoice } from '../../src/features/invoices/send-invoice';
import { writeAll } from '../planner/support';
import { Firm, type Reply } from '../support/firm';
import { serve } from '../support/process';
import { copyInvoices, copyRows } from '../support/rows';
import { useWorld } from '../support/world';
import { aliases, INVOICE_PAGE, OVERSIZED, SETTLE, times } from './documents';

jest.setTimeout(300_000);
const world = useWorld();
let server: Awaited<ReturnType<typeof serve>>;

beforeAll(async () => {
  server = await serve({ ...world.environment, NODE_OPTIONS: '--max-old-space-size=256' });
});
afterAll(() => server.stop());

const newFirm = async () => (await world.newFirm()).on(server);
const codesOf = (replies: Reply[]) => new Set(replies.map(({ errors }) => errors?.[0].extensions.code ?? 'answered'));

async function expectOnly(codes: string[], requests: Promise<Reply>[], bystander: Firm) {
  const [replies, { tenant }] = await Promise.all([Promise.all(requests), bystander.query('{ tenant { id } }')]);
  expect(codes).toEqual(expect.arrayContaining([...codesOf(replies)]));
  expect(tenant.id).toBe(bystander.tenantId);
}

test('the largest ordinary requests are answered', async () => {
  const firm = await newFirm();
  await firm.query(getIntrospectionQuery());
  const customerId = (await firm.customer()).id;
  const lines = (count: number) => times(count, () => ({ description: 'x'.repeat(100), unitPrice: '1.50' }));
  const long = await firm.invoice({ customerId, lines: lines(1_000) });
  expect(long.lines).toHaveLength(1_000);

  const drafts = times(500, () => ({ customerId, dueOn: '2999-01-01', lines: lines(20) }));
  const inputs = (await writeAll(world, firm, createInvoice, drafts)).map(({ invoice }) => ({ invoiceId: invoice.id }));
  await writeAll(world, firm, sendInvoice, inputs);
  const items = inputs.map((input) => ({ idempotencyKey: input.invoiceId, input }));
  const { settleInvoices } = await firm.query(SETTLE, { items });
  expect(settleInvoices.filter(({ invoice }: Reply) => invoice.status === 'PAID')).toHaveLength(500);
  expect((await firm.query(INVOICE_PAGE)).invoices.nodes).toHaveLength(250);

  await expectOnly(
    ['answered', 'UNAVAILABLE'],
    times(12, () => firm.request(INVOICE_PAGE)),
    await newFirm(),
  );
});

test('documents past the limits are refused, many at once', async () => {
  const firm = await newFirm();
  const requests = OVERSIZED.flatMap(([, , document]) => times(4, () => firm.request(document)));
  await expectOnly(['BAD_USER_INPUT', 'UNAVAILABLE'], requests, await newFirm());
});

test('reads that together exceed the heap are refused', async () => {
  const firm = await newFirm();
  const { id } = await firm.draft({ metadata: { text: 'x'.repeat(16_000) } });
  // 60 MB of lines, and 60 MB of metadata over 250 customers.
  await world.sql(
    `INSERT INTO invoice_lines SELECT (jsonb_populate_record(line, jsonb_build_object('position', n, 'id', n, 'description', repeat('x', 2000)))).*
     FROM invoice_lines AS line, generate_series(10, 30000) AS n WHERE invoice_id = $1`,
    [id],
  );
  await copyRows(
    world,
    'customers',
    250,
    "jsonb_build_object('id', item.id || '_' || copy)",
    `item.tenant_id = '${firm.tenantId}'`,
  );
  const changes =
    "jsonb_build_object('id', item.id || '_' || copy, 'customer_id', item.customer_id || '_' || (copy % 250 + 1))";
  await copyInvoices(world, 3_750, changes, `item.id = '${id}'`);

  for (const query of [
    `{ invoice(id: "${id}") { lines { id } } }`,
    '{ customers(first: 250) { nodes { invoices { nodes { id } } } } }',
    `{ ${aliases(100, 'invoices(first: 250) { nodes { id } }')} }`,
    `{ invoices(first: 250) { nodes { ${aliases(400, 'metadata')} } } }`,
  ]) {
    expect(codesOf([await firm.request(query)])).toEqual(new Set(['BAD_USER_INPUT']));
    await expectOnly(
      ['BAD_USER_INPUT', 'UNAVAILABLE'],
      times(4, () => firm.request(query)),
      await newFirm(),
    );
  }
});

test('large writes that pile up are turned away, to be sent again', async () => {
  const firm = await newFirm();
  const input = {
    customerId: (await firm.customer()).id,
    dueOn: '2999-01-01',
    lines: times(1_000, () => ({ description: 'x'.repeat(900), unitPrice: '1' })),
  };
  const create =
    'mutation ($key: String!, $input: CreateInvoiceInput!) { createInvoice(idempotencyKey: $key, input: $input) { replayed } }';
  const requests = times(150, (index) => firm.request(create, { key: `${index}`, input }));
  await expectOnly(['answered', 'UNAVAILABLE'], requests, await newFirm());
  expect(codesOf(await Promise.all(requests))).toEqual(new Set(['answered', 'UNAVAILABLE']));
  expect(await firm.query(create, { key: 'afterwards', input })).toEqual({ createInvoice: { replayed: false } });
});
