import { verifyBooks } from '../../src/platform/verify/verify';
import type { Firm, Reply } from '../support/firm';
import { useWorld } from '../support/world';
import { bill, flat, problemWith } from './billing';

const world = useWorld();
let firm: Firm;

beforeEach(async () => {
  firm = await world.newFirm({ currency: 'EUR' });
  await firm.mutate('updateTenant', { defaultTaxPercent: '19' });
  await firm.mutate('createAccount', { code: '4400', name: 'Services', type: 'REVENUE' });
});

afterEach(async () => {
  expect((await verifyBooks(world.server.services.database, firm.tenantId)).problems).toEqual([]);
});

const TAXES = 'taxes { category percent base { amount } amount { amount } }';
const NOTE = `creditNote { subtotal { amount } tax { amount } total { amount } grossPlatformFee { amount } ${TAXES} }`;

async function credit(invoice: Reply, lines?: Record<number, object>, more?: object) {
  const requests =
    lines && Object.entries(lines).map(([index, line]) => ({ invoiceLineId: invoice.lines[index].id, ...line }));
  const input = { invoiceId: invoice.id, lines: requests, ...more };
  const { creditNote, userErrors } = await firm.attempt('issueCreditNote', input, { select: NOTE });
  return flat(creditNote ?? userErrors[0]);
}

describe('categories', () => {
  test('each has its own total, with its own share of the fee', async () => {
    const lines = [
      { unitPrice: '100' },
      { unitPrice: '10', taxCategory: 'REVERSE_CHARGE' },
      { unitPrice: '20', taxCategory: 'EXEMPT', taxExemptionReason: 'Teaching' },
      { unitPrice: '30', taxPercent: '0' },
      { unitPrice: '40', taxPercent: '7', taxCategory: 'STANDARD' },
      { unitPrice: '50', taxCategory: 'EXEMPT' },
    ];
    const invoice = await bill(firm, lines, { platformFeePercent: '10' }, `${TAXES} lines { taxExemptionReason }`);
    expect(invoice.taxes).toEqual([
      { category: 'ZERO_RATED', percent: '0', base: '33.00', amount: '0.00' },
      { category: 'EXEMPT', percent: '0', base: '77.00', amount: '0.00' },
      { category: 'REVERSE_CHARGE', percent: '0', base: '11.00', amount: '0.00' },
      { category: 'STANDARD', percent: '7', base: '44.00', amount: '3.08' },
      { category: 'STANDARD', percent: '19', base: '110.00', amount: '20.90' },
    ]);
    expect(invoice.lines[2].taxExemptionReason).toBe('Teaching');
    expect((await credit(invoice, { 1: { net: '5' }, 5: { net: '50' } })).taxes).toEqual([
      { category: 'EXEMPT', percent: '0', base: '55.00', amount: '0.00' },
      { category: 'REVERSE_CHARGE', percent: '0', base: '5.50', amount: '0.00' },
    ]);
  });

  test("a customer's category and currency are the defaults, in a preview too", async () => {
    const { id: customerId } = await firm.customer({ taxCategory: 'REVERSE_CHARGE', currency: 'CHF' });
    const lines = [
      { description: 'Work', unitPrice: '100' },
      { description: 'Hotel', unitPrice: '100', taxCategory: 'STANDARD' },
    ];
    const select = `total { currency } ${TAXES}`;
    const expected = {
      total: { currency: 'CHF' },
      taxes: [
        { category: 'REVERSE_CHARGE', percent: '0', base: '100.00', amount: '0.00' },
        { category: 'STANDARD', percent: '19', base: '100.00', amount: '19.00' },
      ],
    };
    expect(await bill(firm, lines, { customerId }, select)).toMatchObject(expected);
    const preview = `query ($input: InvoicePricingInput!) { previewInvoice(input: $input) { ${select} } }`;
    expect(flat(await firm.query(preview, { input: { customerId, lines } })).previewInvoice).toEqual(expected);
    expect(await problemWith(firm, [{ taxPercent: '19' }], { customerId })).toMatch(
      "lines.0.taxPercent: The customer's tax category, REVERSE_CHARGE, has no tax",
    );
  });

  test.each([
    [[{ taxCategory: 'EXPORT', taxPercent: '19' }], 'lines.0.taxPercent: EXPORT has no tax'],
    [[{ taxCategory: 'ZERO_RATED', taxPercent: '7' }], 'lines.0.taxPercent: ZERO_RATED has no tax'],
    [[{}, { taxCategory: 'STANDARD', taxPercent: '0' }], 'lines.1.taxPercent: STANDARD needs a rate'],
    [[{ taxExemptionReason: 'None' }], 'lines.0.taxExemptionReason: A STANDARD line is not exempt'],
    [[{ taxCategory: 'OUT_OF_SCOPE' }, { taxPercent: '0' }], 'lines.1.taxCategory: Line 1 is OUT_OF_SCOPE'],
    [[{ unit: 'hours' }], 'HUR (hour)'],
    [[{ discountAmount: '100.01' }], 'lines.0.discountAmount: The discount cannot be more than the 100.00 EUR'],
    [[{ discountAmount: '0.001' }], 'lines.0.discountAmount: EUR has 2 decimals'],
    [[{ discountAmount: '-1' }], 'lines.0.discountAmount: discountAmount must not be negative'],
    [[{ accountCode: 'cash' }], 'lines.0.accountCode: A line posts to a REVENUE account'],
    [[{ accountCode: 'fee-revenue' }], 'lines.0.accountCode: fee-revenue is kept'],
    [[{ accountCode: 'nowhere' }], 'lines.0.accountCode: There is no such account'],
  ])('%j is refused', async (lines, problem) => {
    expect(await problemWith(firm, lines)).toMatch(problem);
  });

  test('a draft that goes to another customer leaves the defaults of the first behind', async () => {
    const home = await firm.customer({ buyerReference: 'HOME' });
    const abroad = await firm.customer({ taxCategory: 'EXPORT', paymentTermsDays: 60 });
    const lines = [{ taxPercent: '7' }, { taxCategory: 'EXEMPT' }];
    const { id: invoiceId } = await bill(firm, lines, { customerId: home.id, send: false });
    const select = 'invoice { paymentTermsDays buyerReference tax { amount } lines { taxCategory } }';
    const update = async (input: object) =>
      flat(await firm.mutate('updateInvoice', { invoiceId, ...input }, { select })).invoice;
    const withLines = (first: string) => [{ taxCategory: first }, { taxCategory: 'EXEMPT' }];

    expect(await update({ customerId: abroad.id })).toEqual({
      paymentTermsDays: 60,
      buyerReference: null,
      tax: '0.00',
      lines: withLines('EXPORT'),
    });
    await update({ paymentTermsDays: 7, buyerReference: 'OWN' });
    const expected = { paymentTermsDays: 7, buyerReference: 'OWN', tax: '19.00', lines: withLines('STANDARD') };
    expect(await update({ customerId: home.id })).toEqual(expected);
    await firm.mutate('updateCustomer', { customerId: home.id, taxCategory: 'REVERSE_CHARGE' });
    expect(await update({ memo: 'Defaults that change later leave it alone' })).toEqual(expected);
  });

  test('the report has each category, and each VAT id and country as it was on the invoice', async () => {
    const postalAddress = { lines: [], city: 'Lyon', country: 'FR' };
    const details = { vatId: 'FR40303265045', postalAddress, taxCategory: 'REVERSE_CHARGE' };
    const { id: customerId } = await firm.customer(details);
    const first = await bill(firm, [{}], { customerId });
    await firm.mutate('updateCustomer', { customerId, vatId: 'FR23334175221' });
    await credit(first, { 0: { net: '30' } });
    await bill(firm, [{ unitPrice: '200' }], { customerId });
    await firm.mutate('cancelInvoice', { invoiceId: (await bill(firm, [{}], { customerId })).id });
    await bill(firm, [{}, { taxPercent: '0' }]);
    await bill(firm, [{}]);
    const dates = { issuedOn: '2020-01-01', dueOn: '2020-01-01', effectiveOn: '2020-01-01' };
    const input = { customerId, number: 'OLD-1', amountDue: { amount: '50', currency: 'EUR' }, ...dates };
    const { importInvoices } = await firm.query(
      `mutation ($input: ImportInvoiceInput!) {
        importInvoices(imports: [{ idempotencyKey: "old", input: $input }]) { invoice { id } }
      }`,
      { input },
    );
    await credit(importInvoices[0].invoice);

    const figures = 'category percent net { base { amount } }';
    const { taxReport } = await firm.query(`{ taxReport(from: "2020-01-01", through: "2999-01-01") {
      rates { ${figures} }
      buyers { country vatId ${figures} }
      france: buyers(country: " fr") { vatId }
      taxed: buyers(category: STANDARD) { vatId }
    } }`);
    const rows = (list: Reply[]) => flat(list).map(({ net, ...row }: Reply) => [...Object.values(row), net.base]);
    expect(rows(taxReport.rates)).toEqual([
      ['ZERO_RATED', '0', '100.00'],
      ['REVERSE_CHARGE', '0', '220.00'],
      ['STANDARD', '19', '200.00'],
    ]);
    expect(rows(taxReport.buyers)).toEqual([
      ['FR', 'FR23334175221', 'REVERSE_CHARGE', '0', '150.00'],
      ['FR', 'FR40303265045', 'REVERSE_CHARGE', '0', '70.00'],
      [null, null, 'ZERO_RATED', '0', '100.00'],
      [null, null, 'STANDARD', '19', '200.00'],
    ]);
    expect([taxReport.france.length, taxReport.taxed.length]).toEqual([2, 1]);
  });
});

describe('gross prices', () => {
  const GROSS = { pricesIncludeTax: true };
  const THREE = Array(3).fill({ unitPrice: '9.99' });
  const SELECT = `subtotal { amount } platformFee { amount } tax { amount } total { amount } grossSubtotal { amount }
    grossPlatformFee { amount } lines { net { amount } gross { amount } }`;

  test('tax is taken out once for a rate, and the nets add up to its base', async () => {
    expect(await bill(firm, THREE.slice(2), GROSS, SELECT)).toMatchObject({ subtotal: '8.39', tax: '1.60' });
    // 29.97 / 1.19 = 25.1849
    expect(await bill(firm, THREE, GROSS, SELECT)).toMatchObject({
      subtotal: '25.18',
      tax: '4.79',
      total: '29.97',
      lines: ['8.39', '8.40', '8.39'].map((net) => ({ net, gross: '9.99' })),
    });
  });

  test('the fee is gross too, and comes back with the lines', async () => {
    // 2.5% of 29.97 is 0.75, and 30.72 / 1.19 = 25.8151
    const invoice = await bill(firm, THREE, { ...GROSS, platformFeePercent: '2.5' }, SELECT);
    expect(invoice).toMatchObject({ grossSubtotal: '29.97', grossPlatformFee: '0.75', total: '30.72' });
    expect(invoice).toMatchObject({ subtotal: '25.18', platformFee: '0.64', tax: '4.90' });
    expect(await credit(invoice, { 0: { gross: '9.99' } })).toMatchObject({ grossPlatformFee: '0.25', total: '10.24' });
    expect(await credit(invoice)).toMatchObject({ grossPlatformFee: '0.50', total: '20.48' });
    expect(await firm.balances()).toEqual({});
  });

  test('a whole line returns exactly its price, asked for by gross or by net', async () => {
    const invoice = await bill(firm, THREE, GROSS);
    expect(await credit(invoice, { 1: { gross: '9.99' } })).toMatchObject({ subtotal: '8.40', total: '9.99' });
    expect(await credit(invoice, { 0: { net: '8.39' } })).toMatchObject({ subtotal: '8.39', total: '9.99' });
    expect(await credit(invoice, { 2: { net: '1' } })).toMatchObject({ subtotal: '1.00', total: '1.19' });
    expect(await credit(invoice, { 2: { gross: '8.81' } })).toMatchObject({
      code: 'AMOUNT_TOO_LARGE',
      message: '8.80 EUR of this line is left to credit.',
    });
    for (const line of [{}, { net: '1', gross: '1.19' }]) {
      expect((await credit(invoice, { 2: line })).message).toBe('Give a line either net or gross.');
    }
    expect((await credit(await bill(firm, THREE), { 0: { gross: '1' } })).message).toMatch('do not include tax');
  });

  test('a draft keeps its digits when it changes between net and gross', async () => {
    const { id: invoiceId } = await bill(firm, THREE.slice(2), { send: false });
    for (const [pricesIncludeTax, total, line] of [
      [true, '9.99', { net: '8.39', gross: '9.99' }],
      [false, '11.89', { net: '9.99', gross: null }],
    ]) {
      await firm.mutate('updateInvoice', { invoiceId, pricesIncludeTax });
      expect(flat(await firm.read('Invoice', invoiceId, SELECT))).toMatchObject({ total, lines: [line] });
    }
  });
});

test('a fixed discount follows the percentage, and makes a negative line less negative', async () => {
  const lines = [
    { quantity: '3', unit: ' hur', discountPercent: '10', discountAmount: '20' },
    { quantity: '-1', discountAmount: '20' },
  ];
  expect((await bill(firm, lines, {}, 'lines { unit discountAmount net { amount } }')).lines).toMatchObject([
    { unit: 'HUR', discountAmount: '20.00', net: '250.00' },
    { unit: null, net: '-80.00' },
  ]);
});

describe('revenue accounts', () => {
  const LINES = [{ accountCode: '4400' }, { unitPrice: '50' }, { unitPrice: '10', accountCode: 'revenue' }];

  test('revenue goes back to the account of its line, and a write-off leaves it there', async () => {
    const invoice = await bill(firm, LINES);
    expect(await firm.balances()).toMatchObject({ '4400': '100.00', revenue: '60.00' });
    await credit(invoice, { 0: { net: '30' }, 1: { net: '5' } });
    await firm.mutate('writeOffInvoice', { invoiceId: invoice.id });
    expect(await firm.balances()).toEqual({
      '4400': '70.00',
      revenue: '55.00',
      'tax-payable': '23.75',
      'bad-debt': '148.75',
    });
    await credit(invoice);
    await firm.mutate('cancelInvoice', { invoiceId: (await bill(firm, LINES)).id });
    expect(await firm.balances()).toEqual({});
  });

  test('the last note takes lines that cancel out in different accounts', async () => {
    const invoice = await bill(firm, [{}, { accountCode: '4400' }, { quantity: '-1' }]);
    await credit(invoice, { 0: { net: '100' } });
    expect(await firm.balances()).toEqual({});
  });

  test("one account's share is bounded like any amount, though the total is small", async () => {
    const huge = { unitPrice: '9000000000000000', taxPercent: '0' };
    const pair = [
      { ...huge, accountCode: '4400' },
      { ...huge, quantity: '-1' },
    ];
    expect(await problemWith(firm, [...pair, ...pair])).toMatch('lines: An amount must be below');

    const opposites = pair.map((line) => ({ ...line, quantity: 'quantity' in line ? '1' : '-1' }));
    const invoice = await bill(firm, [...pair, ...pair, ...opposites, ...opposites, { taxPercent: '0' }]);
    const [up, down] = [{ net: huge.unitPrice }, { net: `-${huge.unitPrice}` }];
    const refusal = await credit(invoice, { 0: up, 1: down, 2: up, 3: down, 8: { net: '1' } });
    expect(refusal.message).toMatch('An amount must be below');
  });

  test("new lines replace a draft's accounts, and a customer's key does not see them", async () => {
    const { id: invoiceId, customer } = await bill(firm, LINES, { send: false }, 'customer { id }');
    const lines = [{ description: 'Work', unitPrice: '7', accountCode: '4400' }];
    await firm.mutate('updateInvoice', { invoiceId, lines });
    await firm.mutate('sendInvoice', { invoiceId });
    expect(await firm.balances()).toEqual({ '4400': '7.00', 'accounts-receivable': '8.33', 'tax-payable': '1.33' });
    const { secret } = await firm.mutate('createApiKey', { name: 'Portal', role: 'READER', customerId: customer.id });
    expect(await firm.withKey(secret).read('Invoice', invoiceId, 'lines { accountCode taxCategory }')).toEqual({
      lines: [{ accountCode: null, taxCategory: 'STANDARD' }],
    });
  });
});

// prettier-ignore
test.each([
  ['invoice lines', 'invoice_lines', 'discount_amount = 2', 'discount_amount = 1'],
  ['gross prices', 'invoice_lines', 'net = net + 1', 'net = net - 1'],
  ['invoice totals', 'invoice_lines', "account_code = 'revenue'", "account_code = '4400'"],
  ['invoice totals', 'invoice_lines', "tax_category = 'EXEMPT'", 'tax_category = NULL'],
  ['invoice totals', 'invoices', 'prices_include_tax = false', 'prices_include_tax = true'],
  ['invoice totals', 'invoices', 'payment_terms_days = 31', 'payment_terms_days = 30'],
  ['invoice postings', 'invoices', 'account_nets = NULL', `account_nets = '{"4400": "8319"}'`],
  ['credit notes', 'invoice_lines', "account_code = 'revenue'", "account_code = '4400'"],
  ['credits of gross prices', 'credit_notes', `lines = jsonb_set(lines, '{0,gross}', '"9901"')`, `lines = jsonb_set(lines, '{0,gross}', '"9900"')`],
])('verify fails "%s" after %s gets %s', async (check, table, change, undo) => {
  await credit(await bill(firm, [{ discountAmount: '1', accountCode: '4400' }], { pricesIncludeTax: true }));
  const set = (columns: string) => world.tamper(`UPDATE ${table} SET ${columns} WHERE tenant_id = $1`, [firm.tenantId]);
  await set(change);
  const { problems } = await verifyBooks(world.server.services.database, firm.tenantId);
  expect(problems).toContainEqual(expect.objectContaining({ check }));
  await set(undo);
});
