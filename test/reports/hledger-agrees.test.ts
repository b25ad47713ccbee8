import { execFileSync } from 'node:child_process';
import { parse } from 'csv-parse/sync';
import { addDays, type Day } from '../../src/platform/values/dates';
import { Random } from '../faults/random';
import type { Firm, Reply } from '../support/firm';
import { useWorld } from '../support/world';
import { beforeAndAfterSumming, income, money, sell, setRates, transfer, trial } from './books';

const world = useWorld();

/** Each with its decimals, and about what a euro buys of it. */
const CURRENCIES = { EUR: [2, 1], USD: [2, 1.1], JPY: [0, 160], KWD: [3, 0.33] } as const;
type Code = keyof typeof CURRENCIES;
const CODES = Object.keys(CURRENCIES) as Code[];
const SALES = 12;
const dayAt = (index: number) => addDays('2024-11-15' as Day, index);

/** About 120 days of taxed sales, payments with fees and in other currencies, write-offs and manual entries. */
async function trade(firm: Firm, own: Code, random: Random) {
  const worth = (euros: number, code: Code) => `${(euros * CURRENCIES[code][1]).toFixed(CURRENCIES[code][0])} ${code}`;
  const rates = CODES.filter((code) => code !== own).flatMap((code) =>
    Array.from({ length: 40 }, (_, step) => {
      const rate = ((CURRENCIES[code][1] / CURRENCIES[own][1]) * random.between(800, 1_200)) / 1_000;
      return `${dayAt(step && 3 * step + random.between(0, 2))} ${code} ${rate.toFixed(6)}`;
    }),
  );
  const customerId = (await firm.customer()).id;
  for (let sale = 0; sale < SALES; sale++) {
    // The earlier invoices keep their tax in their own currency.
    if (sale === SALES / 2) await setRates(firm, ...rates);
    const [code, day, euros] = [CODES[sale % CODES.length]!, random.between(0, 90), random.between(1e5, 9e5) / 97];
    const lines = [{ description: 'Work', unitPrice: money(worth(euros, code)).amount, taxPercent: '19' }];
    const { id } = await sell(firm, dayAt(day), `0 ${code}`, { customerId, lines, platformFeePercent: '1.5' });

    const paidIn = random.pick(CODES);
    await firm.mutate('recordPayment', {
      ...{ customerId, invoiceIds: [id], externalId: id, receivedOn: dayAt(day + random.between(0, 20)) },
      amount: money(worth(euros * (sale % 3 === 0 ? 1.5 : 0.6), code)),
      fee: money(worth(12.34, paidIn)),
      received: paidIn === code ? undefined : money(worth(euros * 0.6, paidIn)),
    });
    if (sale % 3 === 1) await firm.mutate('writeOffInvoice', { invoiceId: id, effectiveOn: dayAt(day + 25) });
    const other = random.pick(['opening-balances', 'tax-payable', 'disputes']);
    await firm.mutate('postTransaction', transfer(dayAt(day + 5), other, 'cash', worth(euros / 7, code)));
  }
}

/** Debits less credits by account code, as hledger values them. */
function valued(journal: string, value: string, ...query: string[]) {
  const output = execFileSync('hledger', ['-f', '-', 'balance', '-N', `--value=${value}`, ...query, '-O', 'csv'], {
    input: journal,
    env: { PATH: process.env.PATH, LC_ALL: 'C.UTF-8' },
  });
  const rows: Reply[] = parse(output, { columns: true });
  // More than one amount would mean that hledger found no price.
  for (const { balance } of rows) expect(balance).toMatch(/^(0|-?[\d.]+ [A-Z]{3})$/);
  return Object.fromEntries(rows.map(({ account, balance }) => [account.split(':')[1], parseFloat(balance)]));
}

test.each(['EUR', 'JPY', 'KWD'] as const)('hledger values the export as we consolidate books in %s', async (own) => {
  const firm = await world.newFirm({ currency: own });
  await trade(firm, own, new Random(own));
  const journal = await (await firm.fetch('/exports/journal.hledger')).text();

  // hledger rounds once. We round an account at most once for each sale, by half a minor unit.
  const tolerance = (SALES / 2 + 1) * 10 ** -CURRENCIES[own][0];
  function expectClose(ours: Record<string, string>, theirs: Record<string, number>, atLeast: number) {
    expect(Object.keys(theirs).length).toBeGreaterThanOrEqual(atLeast);
    const codes = Object.keys({ ...ours, ...theirs });
    const apart = codes.filter((code) => Math.abs(Number(ours[code] ?? 0) - (theirs[code] ?? 0)) > tolerance);
    expect(apart.map((code) => [code, ours[code], theirs[code]])).toEqual([]);
  }

  const balances = ['2024-12-31', '2025-03-14'].map((day) => {
    const end = `--end=${addDays(day as Day, 1)}`;
    const held = valued(journal, `${day},${own}`, end, '^assets', '^liabilities', 'not:tax-payable');
    const entered = valued(journal, `then,${own}`, end, 'not:^assets', 'not:customer-credit', 'not:currency-exchange');
    return [day, { ...held, ...entered }] as const;
  });
  const twoMonths = valued(journal, `then,${own}`, '--begin=2024-12-10', '--end=2025-02-11', '^revenues', '^expenses');
  for (const code of ['revenue', 'fee-revenue']) twoMonths[code]! *= -1;

  await beforeAndAfterSumming(world, firm, async () => {
    for (const [day, theirs] of balances) {
      const { 'currency-exchange': _gain, ...ours } = await trial(firm, day);
      expectClose(ours, theirs, 6);
    }
    const { exchangeGain: _gain, netIncome: _net, ...ours } = await income(firm, '2024-12-10', '2025-02-10');
    expectClose(ours, twoMonths, 3);
  });
});
