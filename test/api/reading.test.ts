import { Client } from 'pg';
import { eventually } from '../support/eventually';
import type { Reply } from '../support/firm';
import { useWorld } from '../support/world';

const world = useWorld();

test('a page of 100 invoices with customers, lines and payments takes as many queries as a page of 2', async () => {
  const firm = await world.newFirm();
  await Promise.all(
    Array.from({ length: 100 }, async () => firm.mutate('settleInvoice', { invoiceId: (await firm.invoice()).id })),
  );

  async function queriesFor(first: number) {
    const spy = jest.spyOn(Client.prototype, 'query');
    const { invoices } = await firm.query(`{
      invoices(first: ${first}) {
        nodes { customer { name amountDue { amount } } lines { net { amount } } payments { edges { amountApplied { amount } node { id } } } }
      }
    }`);
    const texts = spy.mock.calls.map(([statement]: Reply) => statement.text ?? statement);
    spy.mockRestore();
    expect(invoices.nodes.map((invoice: Reply) => invoice.payments.edges[0].amountApplied.amount)).toEqual(
      Array(first).fill('100.00'),
    );
    // Keys and quotas have a rhythm of their own.
    return texts.filter((text) =>
      /FROM "?(invoices|invoice_summaries|invoice_lines|customers|payments|movements)\b/.test(text),
    ).length;
  }

  expect([await queriesFor(2), await queriesFor(100)]).toEqual([6, 6]);
});

test('paging through 1,200 customers made in one instant, while more arrive, gives each exactly once', async () => {
  const instant = new Date();
  const firm = (await world.newFirm()).on(await world.startServer({ clock: () => instant }));
  const made: string[] = [];
  for (let round = 0; round < 12; round++) {
    made.push(
      ...(await Promise.all(
        Array.from(
          { length: 100 },
          async () =>
            (await firm.mutate('createCustomer', { name: 'Same' }, { select: 'customer { id }' })).customer.id,
        ),
      )),
    );
  }

  const seen: string[] = [];
  for (let after = null, hasNextPage = true; hasNextPage;) {
    const { customers } = await firm.query(
      'query ($after: String) { customers(first: 70, after: $after) { nodes { id } pageInfo { hasNextPage endCursor } } }',
      { after },
    );
    seen.push(...customers.nodes.map((customer: Reply) => customer.id));
    ({ hasNextPage, endCursor: after } = customers.pageInfo);
    await firm.customer();
  }
  expect(seen.sort()).toEqual(made.sort());
});

test('a query reads one snapshot, even when a payment commits between two of its reads', async () => {
  const firm = await world.newFirm();
  const { id } = await firm.invoice();
  const blocker = await world.connect();
  await blocker.query('BEGIN; LOCK customers IN ACCESS EXCLUSIVE MODE');
  const reply = firm.query(`{ invoice(id: "${id}") { status customer { amountDue { amount } } } }`);
  await eventually(async () =>
    expect(await world.sql("SELECT FROM pg_locks WHERE NOT granted AND relation = 'customers'::regclass")).toHaveLength(
      1,
    ),
  );
  await blocker.query("SET LOCAL citus.propagate_set_commands = 'local'");
  await blocker.query('SET LOCAL session_replication_role = replica');
  await blocker.query(
    "UPDATE invoice_summaries SET status = 'PAID', amount_paid = total, amount_due = 0 WHERE id = $1",
    [id],
  );
  await blocker.query('COMMIT');

  expect((await reply).invoice).toEqual({ status: 'SENT', customer: { amountDue: { amount: '100.00' } } });
});

test('lists are newest first, and filters narrow them', async () => {
  const firm = await world.newFirm();
  const customer = await firm.customer({ name: 'Müller & Söhne', email: 'office@example.com', externalId: 'c-1' });
  const january = await firm.invoice({ customerId: customer.id, issuedOn: '2025-01-10', externalId: 'order-1' });
  const march = await firm.invoice({ issuedOn: '2025-03-10' });
  const draft = await firm.draft();

  const ids = async (list: string) =>
    (await firm.query(`{ list: ${list} { nodes { id } } }`)).list.nodes.map((node: Reply) => node.id);
  expect(await ids('invoices')).toEqual([draft.id, march.id, january.id]);
  expect(await ids('invoices(first: 0)')).toEqual([]);
  expect(await ids('invoices(filter: { statuses: [DRAFT, PAID] })')).toEqual([draft.id]);
  expect(await ids('invoices(filter: { issuedFrom: "2025-01-11", issuedThrough: "2025-03-10" })')).toEqual([march.id]);
  for (const filter of [
    `customerId: "${customer.id}"`,
    'number: "INV-000001"',
    'externalId: "order-1"',
    'search: "muller"',
    'search: "inv-000001"',
  ]) {
    expect(await ids(`invoices(filter: { ${filter} })`)).toEqual([january.id]);
  }
  for (const argument of ['search: "MÜLLER"', 'search: "office@"', 'externalId: "c-1"']) {
    expect(await ids(`customers(${argument})`)).toEqual([customer.id]);
  }
  expect(await ids('customers(search: "%")')).toEqual([]);
});

test('events follow eventCursor without a gap, and keep the subject as it was', async () => {
  const firm = await world.newFirm();
  const { id } = await firm.draft();
  const { eventCursor } = await firm.query('{ eventCursor }');
  await firm.mutate('sendInvoice', { invoiceId: id });
  await firm.mutate('settleInvoice', { invoiceId: id });

  const { events } = await firm.query(
    'query ($after: String) { events(after: $after) { nodes { id sequence type actor data subject { ... on Invoice { status } } } } }',
    { after: eventCursor },
  );
  expect(events.nodes).toMatchObject([
    {
      sequence: '3',
      type: 'invoice.sent',
      subject: { status: 'PAID' },
      data: { id, status: 'SENT', amountDue: { amount: '100.00', currency: 'USD', minorUnits: '10000' } },
    },
    { sequence: '4', type: 'payment.recorded', actor: expect.stringMatching(/^key_/) },
    { sequence: '5', type: 'invoice.paid', data: { status: 'PAID' } },
  ]);
  expect(await firm.read('Event', events.nodes[0].id, 'type')).toEqual({ type: 'invoice.sent' });
});

test("another tenant's id looks exactly like one that does not exist", async () => {
  const [firm, neighbour] = [await world.newFirm(), await world.newFirm()];
  const { id } = await neighbour.invoice();
  const answersTo = async (invoiceId: string) => [
    await firm.query(`{ invoice(id: "${invoiceId}") { id } node(id: "${invoiceId}") { id } }`),
    await firm.attempt('settleInvoice', { invoiceId }),
  ];

  expect(await answersTo(id)).toEqual(await answersTo('inv_000000000000000000'));
  expect(await answersTo(id)).toMatchObject([{ invoice: null, node: null }, { userErrors: [{ code: 'NOT_FOUND' }] }]);
});

test('every request needs a key, in either header, and only its hash is stored', async () => {
  const firm = await world.newFirm();
  const introspect = (headers: object) =>
    fetch(`${firm.url}/graphql`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body: '{"query":"{ __schema { description } }"}',
    });

  expect((await introspect({ authorization: `bearer ${firm.apiKey}` })).status).toBe(200);
  expect((await introspect({ 'x-api-key': firm.apiKey })).status).toBe(200);
  for (const headers of [{}, { 'x-api-key': 'guess' }, { 'x-api-key': firm.apiKey.replace(/.{8}$/, '00000000') }]) {
    const response = await introspect(headers);
    expect([response.status, await response.json()]).toMatchObject([
      401,
      { errors: [{ extensions: { code: 'UNAUTHENTICATED', retryable: false } }] },
    ]);
  }
  expect(JSON.stringify(await world.sql('SELECT api_keys::text FROM api_keys'))).not.toContain(firm.apiKey.slice(-30));
});

test('all of one reply is of one day, however the clock moves meanwhile', async () => {
  let days = 0;
  const firm = await world.newFirm();
  const { id } = await firm.draft({ dueOn: undefined, paymentTermsDays: 30 });
  const racing = await world.startServer({ clock: () => new Date(Date.UTC(2090, 0, ++days)) });

  const { invoice } = await firm.on(racing).query(`{ invoice(id: "${id}") { dueOn again: dueOn } }`);
  expect(invoice.again).toBe(invoice.dueOn);
});
