import { type Firm, type Reply, usd } from '../support/firm';
import { useWorld } from '../support/world';
import { amounts } from './amounts';

// Already 1 July in Auckland.
const world = useWorld({ clock: () => new Date('2025-06-30T13:00:00Z') });

const BUCKETS = ['notDue', 'days1To30', 'days31To60', 'days61To90', 'over90Days', 'total']
  .map((name) => `${name} { amount }`)
  .join(' ');

async function aging(firm: Firm, variables: { asOf?: string; currency?: string } = {}) {
  const data = await firm.query(
    `query ($asOf: Date, $currency: CurrencyCode) { aging(asOf: $asOf, currency: $currency) { ${BUCKETS} } }`,
    variables,
  );
  return Object.values(amounts(data.aging));
}

test('each bucket starts and ends on the right day', async () => {
  const firm = await world.newFirm();
  // On 30 June these are -1, 0, 1, 30, 31, 60, 61, 90 and 91 days late.
  const dueDays = ['07-01', '06-30', '06-29', '05-31', '05-30', '05-01', '04-30', '04-01', '03-31'];
  for (const [index, day] of dueDays.entries())
    await firm.invoice({ issuedOn: '2025-03-01', dueOn: `2025-${day}`, unitPrice: String(2 ** index) });

  expect(await aging(firm)).toEqual(['3.00', '12.00', '48.00', '192.00', '256.00', '511.00']);
  expect(await aging(firm, { asOf: '2025-07-01' })).toEqual(['1.00', '6.00', '24.00', '96.00', '384.00', '511.00']);
  expect(await aging(firm, { asOf: '2025-02-28' })).toEqual(Array(6).fill('0.00'));
});

test("today is the tenant's", async () => {
  const firm = await world.newFirm({ timeZone: 'Pacific/Auckland' });
  await firm.invoice({ issuedOn: '2025-06-01', dueOn: '2025-06-30' });

  expect(await aging(firm)).toEqual(['0.00', '100.00', '0.00', '0.00', '0.00', '100.00']);
});

test('a past day shows what was due then, and both control accounts agree', async () => {
  const firm = await world.newFirm();
  const invoice = await firm.invoice({ issuedOn: '2025-01-05', dueOn: '2025-01-31' });
  const { payment } = await firm.mutate('recordPayment', {
    customerId: invoice.customer.id,
    amount: usd('120.00'),
    externalId: 'bank-1',
    receivedOn: '2025-02-10',
    invoiceIds: [invoice.id],
  });
  await firm.mutate('reversePayment', { paymentId: payment.id, effectiveOn: '2025-03-10', reason: 'Bounced' });
  await firm.mutate('writeOffInvoice', { invoiceId: invoice.id, amount: usd('30.00'), effectiveOn: '2025-05-20' });

  for (const [asOf, buckets, credit] of [
    ['2025-01-31', ['100.00', '0.00', '0.00', '0.00', '0.00', '100.00'], '0.00'],
    ['2025-02-09', ['0.00', '100.00', '0.00', '0.00', '0.00', '100.00'], '0.00'],
    ['2025-02-10', ['0.00', '0.00', '0.00', '0.00', '0.00', '0.00'], '20.00'],
    ['2025-03-10', ['0.00', '0.00', '100.00', '0.00', '0.00', '100.00'], '0.00'],
    ['2025-05-20', ['0.00', '0.00', '0.00', '0.00', '70.00', '70.00'], '0.00'],
  ] as const) {
    const ledger = await firm.balances({ asOf });
    const { customerCredit } = await firm.query(`{ customerCredit(asOf: "${asOf}") { amount } }`);
    expect(await aging(firm, { asOf })).toEqual(buckets);
    expect(ledger['accounts-receivable'] ?? '0.00').toBe(buckets[5]);
    expect([customerCredit.amount, ledger['customer-credit'] ?? '0.00']).toEqual([credit, credit]);
  }
});

test('leaves out drafts, other currencies and other tenants', async () => {
  const [firm, other] = [await world.newFirm(), await world.newFirm()];
  await firm.draft();
  await firm.invoice({ currency: 'JPY', unitPrice: '1935' });
  await other.invoice({ currency: 'EUR' });
  await other.invoice();

  expect((await aging(firm))[5]).toBe('0.00');
  expect((await aging(firm, { currency: 'JPY' }))[5]).toBe('1935');
  expect(await firm.query('{ currencies }')).toEqual({ currencies: ['USD', 'JPY'] });
});

test('pages through the customers who owed something on the day', async () => {
  const firm = await world.newFirm();
  const bill = async (customerId: string, unitPrice: string, issuedOn: string) =>
    firm.invoice({ customerId, unitPrice, issuedOn, dueOn: issuedOn });
  const ids = [];
  for (const name of ['Two open', 'Paid before', 'Paid since', 'Billed since', 'One open'])
    ids.push((await firm.customer({ name })).id);
  await bill(ids[0], '10', '2025-01-10');
  await bill(ids[0], '20', '2025-03-10');
  await firm.mutate('settleInvoice', {
    invoiceId: (await bill(ids[1], '1', '2025-03-01')).id,
    receivedOn: '2025-03-31',
  });
  await firm.mutate('settleInvoice', {
    invoiceId: (await bill(ids[2], '40', '2025-03-01')).id,
    receivedOn: '2025-04-01',
  });
  await bill(ids[3], '2', '2025-04-01');
  await bill(ids[4], '80', '2025-03-31');

  const page = async (after?: string) => {
    const { agingByCustomer } = await firm.query(
      `query ($after: String) { agingByCustomer(asOf: "2025-03-31", first: 2, after: $after) {
        nodes { customer { name } aging { ${BUCKETS} } } pageInfo { hasNextPage endCursor } } }`,
      { after },
    );
    const rows = agingByCustomer.nodes.map((node: Reply) => [
      node.customer.name,
      ...Object.values(amounts(node.aging)),
    ]);
    return { rows, ...agingByCustomer.pageInfo };
  };
  const first = await page();

  expect(first).toMatchObject({
    hasNextPage: true,
    rows: [
      ['Two open', '0.00', '20.00', '0.00', '10.00', '0.00', '30.00'],
      ['Paid since', '0.00', '40.00', '0.00', '0.00', '0.00', '40.00'],
    ],
  });
  expect(await page(first.endCursor)).toMatchObject({
    hasNextPage: false,
    rows: [['One open', '80.00', '0.00', '0.00', '0.00', '0.00', '80.00']],
  });
});
