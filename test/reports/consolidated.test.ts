import { verifyBooks } from '../../src/platform/verify/verify';
import type { Firm, Reply } from '../support/firm';
import { useWorld } from '../support/world';
import { amounts } from './amounts';
import {
  beforeAndAfterSumming,
  compared,
  credit,
  income,
  money,
  sell,
  setRates,
  sheet,
  transfer,
  trial,
} from './books';

const world = useWorld({ clock: () => new Date('2025-04-15T12:00:00Z') });
const newFirm = () => world.newFirm({ currency: 'EUR' });
const BANDS = '{ notDue { amount } days1To30 { amount } total { amount } }';

async function invoicedByMonth(firm: Firm) {
  const { months } = await firm.query(`{
    months: invoicedAndCollected(from: "2025-01-01", through: "2025-04-15", consolidated: true) {
      invoiced { amount } collected { amount }
    }
  }`);
  return amounts(months);
}

test('dollars are invoiced at 1.10, paid in two parts as euros, and valued at 1.05 between them', async () => {
  const firm = await newFirm();
  await setRates(firm, '2025-01-10 USD 1.10', '2025-01-20 USD 1.08', '2025-01-31 USD 1.05', '2025-02-10 USD 1.12');
  const invoice = await sell(firm, '2025-01-10', '1000.00 USD');
  const pay = (receivedOn: string, amount: string, received: string) =>
    firm.mutate('recordPayment', {
      ...{ customerId: invoice.customer.id, invoiceIds: [invoice.id], externalId: receivedOn, receivedOn },
      ...{ amount: money(amount), received: money(received) },
    });
  await pay('2025-01-20', '400.00 USD', '370.37 EUR');
  await pay('2025-02-10', '600.00 USD', '535.71 EUR');

  await beforeAndAfterSumming(world, firm, async () => {
    const january = { revenue: '909.09', exchangeGain: '32.71', netIncome: '941.80' };
    const february = { exchangeGain: '-35.72', netIncome: '-35.72' };
    expect(await income(firm, '2025-01-01', '2025-01-31')).toEqual(january);
    expect(await income(firm, '2025-02-01', '2025-02-28')).toEqual(february);
    const months = await compared(
      firm,
      'from: "2025-01-01", through: "2025-02-28", interval: MONTH, consolidated: true',
    );
    expect(months).toMatchObject([january, february]);
    expect(await income(firm, '2025-01-01', '2025-01-31', 'currency: "USD"')).toEqual({
      revenue: '1000.00',
      netIncome: '1000.00',
    });

    const assets = { cash: '370.37', 'accounts-receivable': '571.43' };
    expect(await sheet(firm, '2025-01-31')).toEqual({ ...assets, currentYearEarnings: '941.80' });
    expect(await trial(firm, '2025-01-31')).toEqual({ ...assets, revenue: '-909.09', 'currency-exchange': '-32.71' });
    const { aging } = await firm.query('{ aging(asOf: "2025-01-31", consolidated: true) { total { amount } } }');
    expect(aging.total.amount).toBe('571.43');
    // No dollar is left, so April needs no rate.
    expect(await sheet(firm, '2025-04-15')).toEqual({ cash: '906.08', currentYearEarnings: '906.08' });
    expect((await invoicedByMonth(firm)).slice(0, 2)).toEqual([
      { invoiced: '909.09', collected: '370.37' },
      { invoiced: '0.00', collected: '535.71' },
    ]);
  });
});

test('credit notes and cancellations take the rate of their invoice, and undoing a sale leaves nothing', async () => {
  const firm = await newFirm();
  // Sent before there were rates, so their tax is in dollars.
  const taxed = { lines: [{ description: 'Work', unitPrice: '100', taxPercent: '10' }] };
  const credited = await sell(firm, '2025-01-10', '0 USD', taxed);
  const cancelled = await sell(firm, '2025-01-10', '0 USD', taxed);
  await setRates(firm, '2025-01-01 USD 3', '2025-02-01 USD 2', '2025-03-01 USD 4', '2025-04-01 USD 5');
  await credit(firm, credited, '2025-02-03', '50');
  await beforeAndAfterSumming(world, firm, async () => {
    // The day's 200 dollars are 66.67, and the 150 that remain 50.00.
    expect((await income(firm, '2025-02-01', '2025-02-28')).revenue).toBe('-16.67');
  });
  await credit(firm, credited, '2025-02-04', '25');
  await credit(firm, credited, '2025-03-31', '25');
  await firm.mutate('cancelInvoice', { invoiceId: cancelled.id });

  await beforeAndAfterSumming(world, firm, async () => {
    // The day's revenue falls from 200 dollars to 125, 100 and none: 66.67, 41.67, 33.33 and nothing.
    // What is owed, less the tax at 3: 73.33 − 6.67, 68.75 − 4.17, 27.50 − 3.33, and nothing.
    const months = [
      { revenue: '66.67', exchangeGain: '-0.01', netIncome: '66.66' },
      { revenue: '-25.00', exchangeGain: '22.92', netIncome: '-2.08' },
      { revenue: '-8.34', exchangeGain: '-32.07', netIncome: '-40.41' },
      { revenue: '-33.33', exchangeGain: '9.16', netIncome: '-24.17' },
    ];
    const all = await compared(firm, 'from: "2025-01-01", through: "2025-04-15", interval: MONTH, consolidated: true');
    expect(all).toMatchObject(months);
    for (const [index, { from, through }] of all.entries())
      expect(await income(firm, from, through)).toEqual(months[index]);
    expect(await trial(firm, '2025-02-28')).toEqual({
      'accounts-receivable': '68.75',
      'tax-payable': '-4.17',
      revenue: '-41.67',
      'currency-exchange': '-22.91',
    });
    expect(await income(firm, '2025-01-01', '2025-04-15')).toEqual({});
    expect(await trial(firm, '2025-04-15')).toEqual({});
  });
  const invoiced = (await invoicedByMonth(firm)).map((month: Reply) => month.invoiced);
  expect(invoiced).toEqual(['73.33', '-27.50', '-9.17', '-36.67']);

  for (const [table, change] of [
    ['rate_day_shifts', 'totals[5] = 1'],
    ['undone_sales', 'amount = amount + 1'],
  ] as const) {
    await world.tamper(`UPDATE ${table} SET ${change} WHERE tenant_id = $1`, [firm.tenantId]);
    const { problems } = await verifyBooks(world.server.services.database, firm.tenantId);
    expect(problems[0]).toMatchObject({ check: 'period totals', record: expect.stringContaining(table) });
  }
});

test('an invoice that replaces a credited one counts until it is credited too', async () => {
  const firm = await newFirm();
  await setRates(firm, '2025-01-10 USD 1.25', '2025-02-10 USD 2', '2025-03-10 USD 4');
  const first = await sell(firm, '2025-01-10', '100 USD');
  await credit(firm, first, '2025-02-10', '100');
  const second = await sell(firm, '2025-02-10', '100 USD');
  await credit(firm, second, '2025-03-10', '100');
  await beforeAndAfterSumming(world, firm, async () => {
    // 80.00 is taken back, and 50.00 is billed.
    expect(await income(firm, '2025-02-01', '2025-02-28')).toEqual({ revenue: '-30.00', netIncome: '-30.00' });
    expect(await trial(firm, '2025-02-28')).toEqual({ 'accounts-receivable': '50.00', revenue: '-50.00' });
  });
});

test('an imported invoice takes the rate of the day on which it entered the books, also when it is cancelled', async () => {
  const firm = await newFirm();
  await setRates(firm, '2025-01-01 JPY 160', '2025-04-01 JPY 200');
  const input = {
    ...{ customerId: (await firm.customer()).id, number: 'OLD-1', amountDue: money('16000 JPY') },
    ...{ issuedOn: '2020-05-01', dueOn: '2020-06-01', effectiveOn: '2025-01-02' },
  };
  const { importInvoices } = await firm.query(
    'mutation ($input: ImportInvoiceInput!) { importInvoices(imports: [{ idempotencyKey: "old", input: $input }]) { invoice { id } } }',
    { input },
  );
  await firm.mutate('cancelInvoice', { invoiceId: importInvoices[0].invoice.id });
  await beforeAndAfterSumming(world, firm, async () => {
    expect(await sheet(firm, '2025-04-14')).toEqual({
      'accounts-receivable': '80.00',
      'opening-balances': '100.00',
      currentYearEarnings: '-20.00',
    });
    expect(await sheet(firm, '2025-04-15')).toEqual({});
  });
  expect(new Set((await invoicedByMonth(firm)).map((month: Reply) => month.invoiced))).toEqual(new Set(['0.00']));
});

test("each account's day is rounded once, and so is each balance, with any number of decimals", async () => {
  const firm = await newFirm();
  await setRates(firm, '2025-03-01 JPY 300', '2025-03-01 BHD 0.3');
  for (const day of ['01', '01', '02']) {
    for (const amount of ['100 JPY', '0.001 BHD']) {
      await firm.mutate('postTransaction', transfer(`2025-03-${day}`, 'cash', 'revenue', amount));
    }
  }
  // Revenue is 0.67 + 0.33 from yen and 0.01 + 0.00 from dinars. Cash is 1.00 and 0.01.
  await beforeAndAfterSumming(world, firm, async () => {
    expect(await trial(firm, '2025-03-02')).toEqual({ cash: '1.01', revenue: '-1.01' });
    expect(await income(firm, '2025-03-02', '2025-03-02')).toEqual({ revenue: '0.33', netIncome: '0.33' });
  });
});

test('a missing rate is an error that names the currency and the day, and only a rate that is needed is missed', async () => {
  const firm = await newFirm();
  await sell(firm, '2024-06-10', '100 USD');
  await sell(firm, '2025-01-10', '50 EUR');
  await setRates(firm, '2024-12-01 USD 2', '2025-01-01 USD 4');
  const missing = (day: string) => `There is no exchange rate for USD on ${day}.`;

  // The 100 dollars fall from 50.00 to 25.00. A rate lasts 35 days.
  const january = { revenue: '50.00', exchangeGain: '-25.00', netIncome: '25.00' };
  expect(await income(firm, '2025-01-01', '2025-02-05')).toEqual(january);
  await expect(income(firm, '2025-01-01', '2025-02-06')).rejects.toThrow(missing('2025-02-06'));
  await expect(trial(firm, '2025-01-31')).rejects.toThrow(missing('2024-06-10'));
  for (const report of ['aging', 'agingByCustomer', 'balanceSheet', 'trialBalance']) {
    const { errors } = await firm.request(`{ ${report}(consolidated: true) { __typename } }`);
    expect(errors).toMatchObject([
      { message: expect.stringMatching(/rate for USD on/), extensions: { retryable: false } },
    ]);
  }
  await expect(income(firm, '2025-01-01', '2025-01-31', 'consolidated: true, currency: "USD"')).rejects.toThrow(
    "in the tenant's currency, EUR",
  );
});

test('customers add up to the bands, and the bands to accounts-receivable, on every page', async () => {
  const firm = await newFirm();
  await setRates(firm, '2025-03-01 USD 3', '2025-03-01 JPY 150');
  const customers = [];
  for (const name of ['A', 'B', 'C']) {
    const customerId = (await firm.customer({ name })).id;
    customers.push(customerId);
    await sell(firm, '2025-03-01', '1.00 USD', { customerId, dueOn: name === 'C' ? '2025-03-10' : '2025-05-01' });
  }
  await sell(firm, '2025-03-01', '1000 JPY', { customerId: customers[0] });
  await sell(firm, '2025-03-01', '10.00 EUR', { customerId: customers[2] });
  const unapplied = { customerId: customers[1], externalId: 'x', receivedOn: '2025-03-02', amount: money('5 USD') };
  await firm.mutate('recordPayment', unapplied);

  const scope = 'asOf: "2025-03-31", consolidated: true';
  const page = async (after?: string) => {
    const { report } = await firm.query(
      `query ($after: String) {
        report: agingByCustomer(${scope}, orderBy: { key: TOTAL, direction: DESC }, first: 2, after: $after) {
          nodes { customer { name } aging { total { amount } } } total ${BANDS} isOutdated pageInfo { endCursor }
        }
      }`,
      { after },
    );
    return {
      ...amounts(report),
      nodes: report.nodes.map((node: Reply) => node.customer.name + node.aging.total.amount),
    };
  };
  // Three dollars are 1.00, in steps of 0.33, 0.34 and 0.33, and the yen 6.67.
  const total = { notDue: '17.34', days1To30: '0.33', total: '17.67' };
  expect(amounts(await firm.query(`{ aging(${scope}) ${BANDS} customerCredit(${scope}) { amount } }`))).toEqual({
    aging: total,
    customerCredit: '1.67',
  });
  expect(await sheet(firm, '2025-03-31')).toMatchObject({ 'accounts-receivable': '17.67', 'customer-credit': '1.67' });
  const first = await page();
  expect(first).toMatchObject({ nodes: ['C10.33', 'A7.00'], total, isOutdated: false });

  const rest = { nodes: ['B0.34'], total };
  expect(await page(first.pageInfo.endCursor)).toMatchObject({ ...rest, isOutdated: false });
  await setRates(firm, '2025-03-31 USD 0.01');
  expect(await page(first.pageInfo.endCursor)).toMatchObject({ ...rest, isOutdated: true });
  await setRates(firm, '2025-03-31 USD 3');
  await sell(firm, '2025-03-02', '900 USD', { customerId: customers[1] });
  expect(await page(first.pageInfo.endCursor)).toMatchObject({ ...rest, isOutdated: true });
});
