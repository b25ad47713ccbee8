import { execFileSync } from 'node:child_process';
import { firmWithRates, ratesOf } from '../currencies/books';
import { transfer } from '../reports/books';
import { type Firm, type Reply, usd } from '../support/firm';
import { useWorld } from '../support/world';
import { dollarSales, exported } from './books';

const world = useWorld();
let firm: Firm;
beforeAll(async () => {
  firm = await dollarSales(world);
});

const JANUARY = 'general-ledger.csv?from=2025-01-01&through=2025-01-31';
const FEBRUARY = 'general-ledger.csv?from=2025-02-01&through=2025-02-28';
const SHOWN = ['row', 'debit', 'credit', 'balance', 'rate', 'converted_debit', 'converted_credit', 'converted_balance'];

async function rowsOf(of: Firm, path: string, code: string) {
  const rows = (await exported(of, path)).filter((row) => row.account_code === code);
  return rows.map((row) => SHOWN.map((name) => row[name] || '-').join(' '));
}

function post(to: Firm, effectiveOn: string, amounts: string[], closing?: boolean) {
  const entries = amounts.flatMap((amount) => [
    { accountCode: closing ? 'revenue' : 'cash', direction: 'DEBIT', amount: usd(amount) },
    { accountCode: closing ? 'opening-balances' : 'revenue', direction: 'CREDIT', amount: usd(amount) },
  ]);
  return to.mutate('postTransaction', { description: 'Sales', effectiveOn, entries, closing }, { select: 'replayed' });
}

test("receivables are entered at each day's rate, and revalued at the last day's", async () => {
  expect(await rowsOf(firm, JANUARY, 'accounts-receivable')).toEqual([
    'opening - - 0.00 - - - 0.00',
    'entry 1000.00 - 1000.00 1.1 909.09 - 909.09',
    'entry 0.05 - 1000.05 1.1 0.05 - 909.14',
    'entry 0.05 - 1000.10 1.1 0.05 - 909.19',
    'entry - 400.00 600.10 1.08 - 370.37 538.82',
    // 600.10 / 1.05
    'revaluation - - 600.10 1.05 32.70 - 571.52',
    'closing - - 600.10 - - - 571.52',
  ]);
  expect(await rowsOf(firm, FEBRUARY, 'accounts-receivable')).toEqual([
    'opening - - 600.10 - - - 571.52',
    'entry - 110.00 490.10 1.1 - 100.00 471.52',
    'revaluation - - 490.10 1.12 - 33.93 437.59',
    'closing - - 490.10 - - - 437.59',
  ]);
});

test("revenue is rounded once for each day, and a credit note takes its invoice's rate", async () => {
  expect((await rowsOf(firm, JANUARY, 'revenue')).slice(-3)).toEqual([
    'entry - 0.05 -1000.10 1.1 - 0.05 -909.19',
    // 1,000.10 / 1.10
    'rounding - - -1000.10 - 0.01 - -909.18',
    'closing - - -1000.10 - - - -909.18',
  ]);
  expect(await rowsOf(firm, FEBRUARY, 'revenue')).toEqual([
    'opening - - -1000.10 - - - -909.18',
    'entry 110.00 - -890.10 1.1 100.00 - -809.18',
    'closing - - -890.10 - - - -809.18',
  ]);
});

test("the API gives the same balances in the firm's own order, and each entry's converted amount", async () => {
  const { generalLedger, account } = await firm.query(`{
    generalLedger(from: "2025-02-01", through: "2025-02-28") {
      account { number code } opening { amount currency } closing { amount } converted { opening { amount } closing { amount } }
    }
    account(code: "revenue") {
      statement(from: "2025-02-01", through: "2025-02-28", currency: "USD") {
        lines { entry { converted { amount { amount currency } rate on } } }
      }
    }
  }`);
  const shown = ({ account, opening, closing, converted }: Reply) =>
    [account.number ?? account.code, opening.currency, opening.amount, closing.amount, converted?.closing.amount]
      .join(' ')
      .trim();
  expect(generalLedger.map(shown)).toEqual([
    '990 EUR 370.37 370.37 370.37',
    '1400 USD 600.10 490.10 437.59',
    '8400 USD -1000.10 -890.10 -809.18',
    'currency-exchange EUR -370.37 -370.37',
    'currency-exchange USD 400.00 400.00',
  ]);
  expect(account.statement.lines).toEqual([
    { entry: { converted: { amount: { amount: '100.00', currency: 'EUR' }, rate: '1.1', on: '2025-01-10' } } },
  ]);
});

test('an account that is empty in its own currency is listed while it has a converted balance', async () => {
  const moved = await firmWithRates(world, 'EUR', 'USD 2024-06-01 1.25', 'USD 2024-12-31 2');
  await post(moved, '2024-06-01', ['100']);
  await moved.mutate('postTransaction', transfer('2024-12-31', 'revenue', 'cash', '100 USD'));
  // 100 / 1.25 − 100 / 2
  expect(await rowsOf(moved, JANUARY, 'revenue')).toEqual([
    'opening - - 0.00 - - - -30.00',
    'closing - - 0.00 - - - -30.00',
  ]);
});

test('a closing entry is revalued to the rates of what it closes', async () => {
  const closed = await firmWithRates(world, 'EUR', 'USD 2024-12-01 1.25', 'USD 2025-01-31 2');
  await post(closed, '2024-12-01', ['100']);
  await post(closed, '2025-01-31', ['100'], true);
  expect(await rowsOf(closed, JANUARY, 'revenue')).toEqual([
    'opening - - -100.00 - - - -80.00',
    'entry 100.00 - 0.00 2 50.00 - -30.00',
    'revaluation - - 0.00 - 30.00 - 0.00',
    'closing - - 0.00 - - - 0.00',
  ]);
});

test('hledger can leave a closing entry out by its tag', async () => {
  const closed = await world.newFirm();
  await post(closed, '2024-06-01', ['100']);
  await post(closed, '2024-12-31', ['30'], true);
  const input = await (await closed.fetch('/exports/journal.hledger')).text();
  const balance = execFileSync('hledger', ['-f', '-', 'balance', 'revenues', 'not:tag:closing'], { input });
  expect(String(balance)).toContain('-100.00 USD');
});

test('without any rate nothing is converted, and with some a missing one is refused before the file begins', async () => {
  const other = await world.newFirm({ currency: 'EUR' });
  await post(other, '2025-01-10', ['5']);
  expect(await rowsOf(other, JANUARY, 'cash')).toEqual([
    'opening - - 0.00 - - - -',
    'entry 5.00 - 5.00 - - - -',
    'closing - - 5.00 - - - -',
  ]);

  await other.mutate('setExchangeRates', ratesOf('USD 2025-01-11 1.1'));
  for (const path of [JANUARY, JANUARY.replace('general-ledger.csv', 'archive.zip')]) {
    const response = await other.fetch(`/exports/${path}`);
    expect([response.status, await response.text()]).toEqual([400, expect.stringContaining('USD on 2025-01-10')]);
  }
});

test('a long account has each entry once, in date order', async () => {
  const busy = await world.newFirm();
  for (const day of ['12', '10', '11', '10', '12']) await post(busy, `2025-01-${day}`, Array(450).fill('1'));
  const entries = (await exported(busy, JANUARY)).filter((row) => row.account_code === 'cash' && row.row === 'entry');
  expect(entries.map(({ balance }) => balance)).toEqual(Array.from({ length: 2_250 }, (_, index) => `${index + 1}.00`));
  expect([...new Set(entries.map(({ sequence }) => sequence))]).toEqual(['2', '4', '3', '1', '5']);
});
