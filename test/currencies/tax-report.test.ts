import fc from 'fast-check';
import type { Firm, Reply } from '../support/firm';
import { useWorld } from '../support/world';
import { firmWithRates, foreignInvoice, problemsOf, ratesOf } from './books';

const world = useWorld();
const NET = 'percent net { base { amount } tax { amount } }';
const JANUARY = 'from: "2024-01-01", through: "2024-01-31"';
const FEBRUARY = 'from: "2024-02-01", through: "2024-02-29"';

/** Each row's percent, net base and net tax. */
async function report(firm: Firm, args: string, rows = 'rates') {
  const { taxReport } = await firm.query(`{ taxReport(${args}) { rows: ${rows} { ${NET} } } }`);
  return taxReport.rows.map(({ percent, net }: Reply) => [percent, net.base.amount, net.tax.amount].join(' '));
}

function credit(firm: Firm, invoice: Reply, issuedOn: string, net?: string) {
  const lines = net && [{ invoiceLineId: invoice.lines[0].id, net }];
  return firm.mutate('issueCreditNote', { invoiceId: invoice.id, issuedOn, lines });
}

test('a document counts in the currency that its tax is owed in, and all count when consolidated', async () => {
  const firm = await firmWithRates(world, 'EUR');
  const early = await foreignInvoice(firm, [['200', '7']]);
  await firm.mutate('setExchangeRates', ratesOf('USD 2024-01-01 1.10', 'USD 2024-02-01 2'));
  const converted = await foreignInvoice(firm, [['1000', '19']]);
  await foreignInvoice(firm, [['55', '0']]);
  await foreignInvoice(firm, [['100', '19']], { currency: 'EUR' });
  await firm.mutate('setExchangeRates', ratesOf('USD 2024-01-10 1.25'));
  for (const invoice of [early, converted]) await credit(firm, invoice, '2024-02-10');

  expect(await report(firm, JANUARY)).toEqual(['19 1009.09 191.73']);
  expect(await report(firm, `${JANUARY}, currency: "USD"`)).toEqual(['0 55.00 0.00', '7 200.00 14.00']);
  const together = ['0 44.00 0.00', '7 160.00 11.20', '19 1009.09 191.73'];
  expect(await report(firm, `${JANUARY}, consolidated: true`)).toEqual(together);
  expect(await report(firm, `${JANUARY}, consolidated: true`, 'buyers')).toEqual(together);
  expect(await report(firm, `${FEBRUARY}, consolidated: true`)).toEqual(['7 -160.00 -11.20', '19 -909.09 -172.73']);
});

test('a consolidated report names a missing rate', async () => {
  const firm = await firmWithRates(world, 'EUR');
  await foreignInvoice(firm, [['200', '7']]);
  await expect(report(firm, `${JANUARY}, consolidated: true`)).rejects.toThrow(
    'no exchange rate for USD on 2024-01-10',
  );
});

test('the currency stays fixed once tax has been converted into it', async () => {
  const firm = await firmWithRates(world, 'EUR', 'USD 2024-01-01 1.10');
  await foreignInvoice(firm, [['200', '7']]);
  await firm.mutate('removeExchangeRates', { from: '2024-01-01', through: '2024-01-01' });
  expect(await firm.refusal('updateTenant', { currency: 'GBP' })).toBe('INVALID_INPUT');
});

test('each period ties to tax-payable, in each currency and consolidated', async () => {
  const price = fc.integer({ min: 50, max: 999 }).map(String);
  const sale = fc.record({
    currency: fc.constantFrom('USD', 'JPY', 'KWD'),
    issuedOn: fc.constantFrom('2024-01-10', '2024-01-20'),
    prices: fc.array(fc.tuple(price, fc.constantFrom('19', '7', '5.5')), { minLength: 1, maxLength: 3 }),
    creditedOn: fc.subarray(['2024-01-25', '2024-02-05', '2024-02-06']),
  });
  const firm = await firmWithRates(world, 'EUR');
  const rates = ['USD 2024-01-01 1.0873', 'USD 2024-01-15 1.1391', 'JPY 2024-01-01 157.31', 'KWD 2024-01-01 0.33417'];
  const invoices = [];
  for (const [index, { prices, creditedOn, ...more }] of fc.sample(sale, { seed: 5, numRuns: 20 }).entries()) {
    if (index === 14) await firm.mutate('setExchangeRates', ratesOf(...rates));
    const invoice = await foreignInvoice(firm, prices, more);
    for (const day of creditedOn) await credit(firm, invoice, day, '13');
    invoices.push(invoice);
  }
  for (const invoice of invoices) await credit(firm, invoice, '2024-03-01');
  await firm.mutate('setExchangeRates', ratesOf('USD 2024-02-01 2', 'JPY 2024-02-01 100', 'KWD 2024-02-01 0.5'));

  for (const scope of ['consolidated: true', ...['EUR', 'USD', 'JPY', 'KWD'].map((code) => `currency: "${code}"`)]) {
    const owed = [0n];
    for (const [from, through] of [
      ['2024-01-01', '2024-01-31'],
      ['2024-02-01', '2024-02-05'],
      ['2024-02-06', '2024-03-01'],
    ]) {
      const { taxReport, trialBalance } = await firm.query(`{
        taxReport(from: "${from}", through: "${through}", ${scope}) { total { net { tax { minorUnits } } } }
        trialBalance(asOf: "${through}", ${scope}) { rows { account { code } credit { minorUnits } } }
      }`);
      const payable = trialBalance.rows.find(({ account }: Reply) => account.code === 'tax-payable');
      owed.push(owed.at(-1)! + BigInt(taxReport.total.net.tax.minorUnits));
      expect([scope, through, String(owed.at(-1))]).toEqual([scope, through, payable.credit.minorUnits]);
    }
    expect(owed.map((amount) => amount > 0n)).toEqual([false, true, true, false]);
  }
  expect(await problemsOf(world, firm)).toEqual([]);
});
