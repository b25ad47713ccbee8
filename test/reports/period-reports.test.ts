import { type Firm, type Reply, usd } from '../support/firm';
import { useWorld } from '../support/world';
import { amounts } from './amounts';

const world = useWorld({ clock: () => new Date('2024-03-15T12:00:00Z') });
let firm: Firm;

beforeAll(async () => {
  firm = await world.newFirm();
  const customerId = (await firm.customer()).id;
  const line = (unitPrice: string, taxPercent: string) => ({ description: 'Work', unitPrice, taxPercent });

  // January. Net 1,200, fee 120, tax 220 + 11: 1,551. Then 300 + 60.
  const mixed = await firm.invoice({
    customerId,
    issuedOn: '2024-01-10',
    platformFeePercent: '10',
    lines: [line('1000', '20'), line('200', '5')],
  });
  const mistaken = await firm.invoice({ customerId, issuedOn: '2024-01-31', lines: [line('300', '20')] });
  await firm.invoice({ customerId, issuedOn: '2024-01-12', currency: 'EUR', lines: [line('9', '19')] });
  const [kept, dropped] = await importInvoices(customerId, { 'OLD-1': '400', 'OLD-2': '70' });

  // February. The credit note is 100 + 10 + 22.
  const { payment } = await firm.mutate('recordPayment', {
    customerId,
    amount: usd('1600'),
    externalId: 'bank-1',
    receivedOn: '2024-02-04',
    invoiceIds: [mixed.id],
  });
  await firm.mutate('issueCreditNote', {
    invoiceId: mixed.id,
    issuedOn: '2024-02-05',
    lines: [{ invoiceLineId: mixed.lines[0].id, net: '100' }],
  });
  await firm.mutate('writeOffInvoice', { invoiceId: kept, amount: usd('150'), effectiveOn: '2024-02-29' });

  // March.
  const refund = { paymentId: payment.id, amount: usd('81'), externalId: 'bank-2', refundedOn: '2024-03-01' };
  await firm.mutate('refundPayment', refund);
  for (const invoiceId of [mistaken.id, dropped]) await firm.mutate('cancelInvoice', { invoiceId });
  await firm.mutate('postTransaction', {
    description: 'Tax paid',
    entries: [
      { accountCode: 'tax-payable', direction: 'DEBIT', amount: usd('200') },
      { accountCode: 'cash', direction: 'CREDIT', amount: usd('200') },
    ],
  });
});

async function importInvoices(customerId: string, amountsByNumber: Record<string, string>) {
  const days = { issuedOn: '2023-12-01', dueOn: '2023-12-31', effectiveOn: '2024-01-01' };
  const imports = Object.entries(amountsByNumber).map(([number, amount]) => ({
    idempotencyKey: number,
    input: { customerId, number, ...days, amountDue: usd(amount) },
  }));
  const data = await firm.query(
    'mutation ($imports: [InvoiceImport!]!) { importInvoices(imports: $imports) { invoice { id } } }',
    { imports },
  );
  return data.importInvoices.map((payload: Reply) => payload.invoice.id);
}

async function report(field: string) {
  return amounts(Object.values(await firm.query(`{ ${field} }`))[0]);
}

const SECTION = '{ rows { account { code } amount { amount } } total { amount } }';

function section(total: string, rows: Record<string, string>) {
  return { total, rows: Object.entries(rows).map(([code, amount]) => ({ account: { code }, amount })) };
}

test('the income statement covers its period, both ends included', async () => {
  const select = `{ revenue ${SECTION} expenses ${SECTION} netIncome { amount } }`;

  expect(await report(`incomeStatement(from: "2024-01-10", through: "2024-01-31") ${select}`)).toEqual({
    revenue: section('1620.00', { 'fee-revenue': '120.00', revenue: '1500.00' }),
    expenses: section('0.00', { 'bad-debt': '0.00', disputes: '0.00' }),
    netIncome: '1620.00',
  });
  expect(await report(`incomeStatement(from: "2024-02-01", through: "2024-02-29") ${select}`)).toEqual({
    revenue: section('-110.00', { 'fee-revenue': '-10.00', revenue: '-100.00' }),
    expenses: section('150.00', { 'bad-debt': '150.00', disputes: '0.00' }),
    netIncome: '-260.00',
  });
});

test('the balance sheet balances, with the earnings to date', async () => {
  const select = `{ assets ${SECTION} liabilities ${SECTION} equity ${SECTION}
    earningsToDate { amount } totalLiabilitiesAndEquity { amount } balanced }`;

  expect(await report(`balanceSheet(asOf: "2024-02-29") ${select}`)).toEqual({
    assets: section('2280.00', { 'accounts-receivable': '680.00', cash: '1600.00', 'stripe-clearing': '0.00' }),
    liabilities: section('450.00', { 'customer-credit': '181.00', 'tax-payable': '269.00' }),
    equity: section('470.00', { 'opening-balances': '470.00' }),
    earningsToDate: '1360.00',
    totalLiabilitiesAndEquity: '2280.00',
    balanced: true,
  });
  expect(await report(`balanceSheet(currency: "EUR") ${select}`)).toMatchObject({
    assets: { total: '10.71' },
    earningsToDate: '9.00',
    balanced: true,
  });
});

describe('tax by rate', () => {
  /** For each rate and then in total: the base and tax invoiced, credited, cancelled and net. */
  async function taxes(from: string, through: string) {
    const figures = ['invoiced', 'credited', 'cancelled', 'net'].map(
      (name) => `${name} { base { amount } tax { amount } }`,
    );
    const { rates, total } = await report(
      `taxReport(from: "${from}", through: "${through}") { rates { percent ${figures.join(' ')} } total { ${figures.join(' ')} } }`,
    );
    return [...rates, total].map(({ percent = 'all', ...columns }) =>
      [percent, ...Object.values<Reply>(columns).map(({ base, tax }) => `${base} ${tax}`)].join(' | '),
    );
  }

  test('a later credit note or cancellation leaves a month as it was declared', async () => {
    expect(await taxes('2024-01-01', '2024-01-31')).toEqual([
      '5 | 220.00 11.00 | 0.00 0.00 | 0.00 0.00 | 220.00 11.00',
      '20 | 1400.00 280.00 | 0.00 0.00 | 0.00 0.00 | 1400.00 280.00',
      'all | 1620.00 291.00 | 0.00 0.00 | 0.00 0.00 | 1620.00 291.00',
    ]);
    expect(await taxes('2024-02-01', '2024-03-31')).toEqual([
      '20 | 0.00 0.00 | 110.00 22.00 | 300.00 60.00 | -410.00 -82.00',
      'all | 0.00 0.00 | 110.00 22.00 | 300.00 60.00 | -410.00 -82.00',
    ]);
  });

  test('ties to tax-payable, apart from the 200.00 paid by a manual entry', async () => {
    expect((await taxes('1900-01-01', '9999-12-31')).at(-1)).toMatch(/ 209\.00$/);
    expect((await firm.balances())['tax-payable']).toBe('9.00');
  });
});

describe('invoiced against collected', () => {
  async function series(args: string) {
    const rows = await report(
      `invoicedAndCollected(${args}) { from through invoiced { amount } collected { amount } }`,
    );
    return rows.map((row: Reply) => Object.values(row).join(' '));
  }

  test('by month, without imported invoices and write-offs', async () => {
    expect(await series('from: "2023-12-20", through: "2024-03-15"')).toEqual([
      '2023-12-20 2023-12-31 0.00 0.00',
      '2024-01-01 2024-01-31 1911.00 0.00',
      '2024-02-01 2024-02-29 -132.00 1600.00',
      '2024-03-01 2024-03-15 -360.00 -81.00',
    ]);
  });

  test('by week, from Monday, and by day', async () => {
    expect(await series('from: "2024-01-31", through: "2024-02-11", interval: WEEK')).toEqual([
      '2024-01-31 2024-02-04 360.00 1600.00',
      '2024-02-05 2024-02-11 -132.00 0.00',
    ]);
    expect(await series('from: "2024-02-04", through: "2024-02-05", interval: DAY')).toEqual([
      '2024-02-04 2024-02-04 0.00 1600.00',
      '2024-02-05 2024-02-05 -132.00 0.00',
    ]);
    expect(await series('from: "9999-12-30", through: "9999-12-31", interval: WEEK')).toHaveLength(1);
  });

  test('has at most 400 periods', async () => {
    expect(await series('from: "2023-01-01", through: "2024-02-04", interval: DAY')).toHaveLength(400);
    await expect(series('from: "2023-01-01", through: "2024-02-05", interval: DAY')).rejects.toThrow(
      /more than 400 days.*BAD_USER_INPUT/,
    );
  });
});
