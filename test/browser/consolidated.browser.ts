import type { Page } from 'playwright-core';
import { sell, setRates, transfer } from '../reports/books';
import { useWorld } from '../support/world';
import { button, completeDialog, download, field, link, see, seriousViolations, useBrowser } from './browser';

const world = useWorld();
const browser = useBrowser();

const rowsOf = async (page: Page) => (await download(page, 'CSV')).trim().split('\r\n');

/** In euros, with 1,000 dollars that are invoiced at 1.25 and worth 500.00 from February on. */
async function firmOwedDollars() {
  const firm = await world.newFirm({ currency: 'EUR' });
  await setRates(firm, '2024-01-01 USD 1.25', '2024-02-01 USD 2');
  await sell(firm, '2024-01-10', '1000 USD');
  await firm.mutate('postTransaction', transfer('2023-02-01', 'cash', 'revenue', '70 EUR'));
  return firm;
}

test('a firm with rates sees all its currencies together, by month and against last year', async () => {
  const page = await browser.open(
    await firmOwedDollars(),
    '/reports/income-statement?from=2024-01-01&through=2024-02-29',
  );
  await see(page, '€800.00');
  await button(page, 'By month').click();
  await see(page, 'Feb 2024');
  expect(await rowsOf(page)).toEqual(
    expect.arrayContaining([
      'Account,Jan 2024,Feb 2024,Total,Currency',
      'Exchange gain or loss,0.00,-300.00,-300.00,EUR',
      'Net income,800.00,-300.00,500.00,EUR',
    ]),
  );
  await button(page, 'Against last year').click();
  await see(page, 'Change');
  expect(await rowsOf(page)).toContain('Net income,70.00,500.00,430.00,EUR');
  expect(await seriousViolations(page)).toEqual([]);

  await link(page, 'Trial balance').click();
  await button(page, 'All in EUR').waitFor();
  await see(page, 'Debit');
  expect(await rowsOf(page)).toContain('Exchange gain or loss,300.00,0.00,EUR');
  await page.evaluate('window.print = () => undefined');
  await button(page, 'Print').click();
  await page.emulateMedia({ media: 'print' });
  await see(page, 'As of Feb 29, 2024 · All currencies, in EUR');
  expect(await page.getByRole('navigation').count()).toBe(0);
});

test('a missing rate is named, and leads to the rates', async () => {
  const page = await browser.open(await firmOwedDollars(), '/reports/ageing?through=2024-06-30');
  await see(page, 'There is no exchange rate for USD on 2024-06-30.');
  await link(page, 'Go to exchange rates').click();
  await see(page, 'Rates that apply');
  await page.goBack();
  await button(page, 'USD').click();
  await see(page, '$1,000.00');

  await button(page, 'All in EUR').click();
  await link(page, 'enter this one').click();
  await completeDialog(page, 'Save rate', { Rate: '4' });
  await page.goBack();
  await see(page, '€250.00');
});

test("the year's start is a setting, and last year is closed with the dialog's own date", async () => {
  const firm = await world.newFirm();
  await firm.mutate('postTransaction', transfer('2020-02-01', 'cash', 'revenue', '70 USD'));
  const page = await browser.open(firm, '/settings');
  await field(page, 'Year starts in').selectOption('April');
  await button(page, 'Save settings').click();
  await see(page, 'Settings saved');

  await page.goto('/ledger/periods');
  await button(page, 'Closing entry').click();
  await completeDialog(page, 'Post closing entry');
  await see(page, /Closing entry for the earnings through \d{4}-03-31/);
  expect(await firm.balances()).toEqual({ cash: '70.00', 'retained-earnings': '70.00' });
  await button(page, 'Reverse').click();
  expect(await field(page, 'Date').inputValue()).toMatch(/-03-31$/);
});
