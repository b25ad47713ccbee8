import type { Firm, Reply } from '../support/firm';
import { sendTogether } from '../support/one-batch';
import { useWorld } from '../support/world';
import { firmWithRates, foreignInvoice, problemsOf, ratesOf } from './books';

const world = useWorld();
const CONVERTED = 'convertedTax { rate amount { amount currency } }';
const today = new Date().toISOString().slice(0, 10);
const lines = [{ description: 'Work', unitPrice: '100', taxPercent: '19' }];

const euroFirm = () => firmWithRates(world, 'EUR', 'USD 2024-01-01 1.10', 'USD 2024-02-01 1.05');
const converted = async (firm: Firm, { id }: Reply) => (await firm.read('Invoice', id, CONVERTED)).convertedTax;

/** The note's converted tax. */
async function credit(firm: Firm, invoice: Reply, net?: string, line = 0) {
  const input = { invoiceId: invoice.id, lines: net && [{ invoiceLineId: invoice.lines[line].id, net }] };
  const { creditNote } = await firm.mutate('issueCreditNote', input, { select: `creditNote { ${CONVERTED} }` });
  return creditNote.convertedTax?.amount.amount;
}

test("sending posts the tax in the tenant's currency, and later rates leave it alone", async () => {
  const firm = await euroFirm();
  const invoice = await foreignInvoice(firm, [['1000', '19']]);
  await firm.mutate('setExchangeRates', ratesOf('USD 2024-01-10 2'));

  const frozen = { rate: '1.1', amount: { amount: '172.73', currency: 'EUR' } };
  expect(await converted(firm, invoice)).toEqual(frozen);
  expect(await firm.balances({ currency: 'USD' })).toEqual({
    'accounts-receivable': '1190.00',
    revenue: '1000.00',
    'currency-exchange': '190.00',
  });
  expect(await firm.balances()).toEqual({ 'tax-payable': '172.73', 'currency-exchange': '-172.73' });
  const sent = (await firm.list('events', 'type data')).find(({ type }) => type === 'invoice.sent');
  expect(sent.data.convertedTax).toMatchObject(frozen);
  expect(await (await firm.fetch('/exports/invoices.csv')).text()).toMatch(/,1\.1,EUR,172\.73\n$/);
  expect(await problemsOf(world, firm)).toEqual([]);

  await firm.mutate('cancelInvoice', { invoiceId: invoice.id });
  expect([await firm.balances(), await firm.balances({ currency: 'USD' })]).toEqual([{}, {}]);
  expect(await problemsOf(world, firm)).toEqual([]);
});

test.each([
  ['KWD', 'JPY', '487.5', '10000', '10', '2.051'],
  ['JPY', 'KWD', '0.00205', '100', '5', '2439'],
])('in %s books, tax in %s is rounded once', async (own, currency, rate, price, percent, expected) => {
  const firm = await firmWithRates(world, own, `${currency} 2024-01-01 ${rate}`);
  const invoice = await foreignInvoice(firm, [[price, percent]], { currency });
  expect((await converted(firm, invoice)).amount).toEqual({ amount: expected, currency: own });
  expect(await problemsOf(world, firm)).toEqual([]);
});

test('one batch sends each invoice at the rate of its own day, and refuses only those that lack one', async () => {
  const firm = await firmWithRates(world, 'EUR', 'USD 2024-01-01 1.10', `USD ${today} 2`, 'USD 2999-01-01 4');
  const customerId = (await firm.customer({ currency: 'USD' })).id;
  const send = { customerId, lines, send: true };
  const { payloads, batches, codes } = await sendTogether(
    world,
    firm,
    'createInvoice',
    [
      { ...send, currency: 'GBP', issuedOn: '2024-01-10' },
      send,
      { ...send, issuedOn: '2024-01-10' },
      { ...send, currency: 'GBP', lines: [{ description: 'Untaxed', unitPrice: '5' }] },
      { ...send, currency: 'EUR' },
    ],
    `invoice { ${CONVERTED} }`,
  );
  expect([batches, codes]).toEqual([[5], ['EXCHANGE_RATE_MISSING', 'OK', 'OK', 'OK', 'OK']]);
  expect(payloads[0].userErrors[0].message).toContain('GBP on 2024-01-10');
  const amounts = payloads.slice(1).map(({ invoice }) => invoice.convertedTax?.amount.amount);
  expect(amounts).toEqual(['9.50', '17.27', undefined, undefined]);
  expect(await problemsOf(world, firm)).toEqual([]);
});

test('a draft without a rate stays a draft, and takes no number', async () => {
  const firm = await euroFirm();
  const { id: invoiceId } = await firm.draft({ currency: 'USD', lines });
  expect(await firm.refusal('sendInvoice', { invoiceId })).toBe('EXCHANGE_RATE_MISSING');
  await firm.mutate('setExchangeRates', ratesOf(`USD ${today} 2`));
  expect((await firm.mutate('sendInvoice', { invoiceId })).invoice.number).toBe('INV-000001');
  expect((await firm.balances())['tax-payable']).toBe('9.50');
});

test("credit notes use their invoice's rate, and the last takes what remains", async () => {
  const firm = await euroFirm();
  const invoice = await foreignInvoice(firm, [
    ['300', '19'],
    ['50', '0'],
  ]);
  expect((await converted(firm, invoice)).amount.amount).toBe('51.82');
  const taken = [];
  for (let note = 0; note < 3; note++) taken.push(await credit(firm, invoice, '100'));
  expect([...taken, await credit(firm, invoice)]).toEqual(['17.27', '17.27', '17.28', '0.00']);
  expect([await firm.balances(), await firm.balances({ currency: 'USD' })]).toEqual([{}, {}]);
  expect(await problemsOf(world, firm)).toEqual([]);
});

test('notes that each round up never take more than was posted', async () => {
  const firm = await firmWithRates(world, 'EUR', 'USD 2024-01-01 2');
  const invoice = await foreignInvoice(firm, [['0.50', '10']]);
  const taken = [];
  for (let note = 0; note < 5; note++) taken.push(await credit(firm, invoice, '0.10'));
  expect(taken).toEqual(['0.01', '0.01', '0.01', '0.00', '0.00']);
  expect(await problemsOf(world, firm)).toEqual([]);
});

test('an invoice from before there were rates, or an imported one, is taken back in its own currency', async () => {
  const firm = await firmWithRates(world, 'EUR');
  const [credited, cancelled] = [
    await foreignInvoice(firm, [['100', '19']]),
    await foreignInvoice(firm, [['200', '19']]),
  ];
  expect((await firm.balances({ currency: 'USD' }))['tax-payable']).toBe('57.00');
  await firm.mutate('setExchangeRates', ratesOf('USD 2024-01-01 1.10'));
  const input = {
    customerId: credited.customer.id,
    number: 'OLD-1',
    amountDue: { amount: '11.90', currency: 'USD' },
    taxPercent: '19',
    issuedOn: '2024-01-02',
    dueOn: '2024-02-02',
    effectiveOn: '2024-01-05',
  };
  const { importInvoices } = await firm.query(
    'mutation ($input: ImportInvoiceInput!) { importInvoices(imports: [{ idempotencyKey: "a", input: $input }]) { invoice { id } } }',
    { input },
  );

  expect([await credit(firm, credited), await credit(firm, importInvoices[0].invoice)]).toEqual([undefined, undefined]);
  await firm.mutate('cancelInvoice', { invoiceId: cancelled.id });
  expect((await firm.balances({ currency: 'USD' }))['tax-payable']).toBe('-1.90');
  expect(await firm.balances()).toEqual({});
  expect(await problemsOf(world, firm)).toEqual([]);
});

test("the tenant's own account with the code currency-exchange is left alone", async () => {
  const firm = await firmWithRates(world, 'EUR');
  await firm.mutate('createAccount', { code: 'currency-exchange', name: 'Bureau', type: 'REVENUE' });
  await firm.mutate('setExchangeRates', ratesOf('USD 2024-01-01 1.10'));
  await foreignInvoice(firm, [], { lines: [{ ...lines[0], accountCode: 'currency-exchange' }] });
  expect(await firm.balances({ currency: 'USD' })).toMatchObject({
    'currency-exchange': '100.00',
    'currency-exchange-2': '19.00',
  });
  expect(await problemsOf(world, firm)).toEqual([]);
});

test.each([
  ['invoices', `jsonb_set(converted_tax, '{rate}', '"1.2"')`, 'converted tax'],
  ['invoices', `jsonb_set(converted_tax, '{currency}', '"GBP"')`, 'converted tax'],
  ['invoices', 'NULL', 'converted tax'],
  ['credit_notes', `jsonb_set(converted_tax, '{taxes,0,amount}', '"1"')`, 'converted tax of credit notes'],
  ['credit_notes', `jsonb_set(converted_tax, '{rate}', '"1.2"')`, 'converted tax of credit notes'],
])('verify finds %s with converted_tax = %s', async (table, value, check) => {
  const firm = await euroFirm();
  await credit(firm, await foreignInvoice(firm, [['100', '19']]), '10');
  await world.tamper(`UPDATE ${table} SET converted_tax = ${value} WHERE tenant_id = $1`, [firm.tenantId]);
  expect((await problemsOf(world, firm))[0]).toMatchObject({ check });
});
