import { ecbXml, firmWithRates, foreignInvoice, storedRates } from '../currencies/books';
import { useWorld } from '../support/world';
import { button, chooseAction, completeDialog, field, link, problemOf, see, sendDialog, useBrowser } from './browser';

// No worker runs, so nothing asks this address for anything.
const world = useWorld({ env: { QUITTANCE_EXCHANGE_RATES_URL: 'http://127.0.0.1/rates.xml' } });
const browser = useBrowser();

test('a missing rate is added, changed and removed, and the history tells each step', async () => {
  const firm = await firmWithRates(world, 'EUR');
  // What is left in these forms must not come back for another currency or day.
  const page = await browser.open(firm, '/ledger/rates?currency=GBP&action=remove');
  await field(page, 'Through').fill('2024-01-31');
  for (const other of ['currency=GBP&on=2024-01-10', 'currency=USD&on=2024-01-09']) {
    await page.goto(`/ledger/rates?${other}&action=add`);
    await field(page, 'Rate').fill('0.8');
  }
  await page.goto('/ledger/rates?currency=USD&on=2024-01-10&action=remove');
  expect(await field(page.getByRole('dialog'), 'Currency').inputValue()).toBe('USD');
  await page.keyboard.press('Escape');

  await see(page, /No rate applies to USD on Jan 10, 2024/);
  await button(page, 'Add a rate').click();
  await sendDialog(page, 'Save rate', { Rate: '1,095' });
  expect(await problemOf(page, field(page, 'Rate'))).toMatch(/two ways/);
  await completeDialog(page, 'Save rate', { Rate: '1.095' });
  expect(await storedRates(firm)).toEqual(['USD 2024-01-10 1.095']);

  await chooseAction(page, 'Change', 'Actions for Jan 10, 2024');
  await completeDialog(page, 'Save rate', { Rate: '1.1' });
  await see(page, 'USD on Jan 10, 2024: changed from 1.095 to 1.1');
  await chooseAction(page, 'Remove', 'Actions for Jan 10, 2024');
  await completeDialog(page, 'Remove rate');
  await see(page, 'USD on Jan 10, 2024: 1.1 removed');
  expect(await storedRates(firm)).toEqual([]);
});

test('an import says what it left out, and an admin turns the daily fetch on', async () => {
  const firm = await firmWithRates(world, 'EUR', 'USD 2024-01-15 1.3');
  const page = await browser.open(firm, '/ledger');
  await link(page, 'Exchange rates').click();
  await button(page, 'Import').click();
  await sendDialog(page, 'Import rates');
  await see(page, 'Choose a file first.');
  const buffer = Buffer.from(ecbXml({ '2024-01-15': { USD: '1.25', JPY: '160.5' } }));
  await page.getByLabel('Choose the file of rates').setInputFiles({ name: 'rates.xml', mimeType: 'text/xml', buffer });
  await see(page, 'rates.xml');
  await completeDialog(page, 'Import rates');
  await see(page, /added or changed 1 rate\. Left out, because the day has one entered by hand: 1 rate/);
  expect(await storedRates(firm)).toEqual(['USD 2024-01-15 1.3', 'JPY 2024-01-15 160.5']);

  await button(page, 'Turn on').click();
  await completeDialog(page, 'Turn on');
  await button(page, 'Turn off').waitFor();
  expect((await firm.query('{ exchangeRateFeed { isEnabled } }')).exchangeRateFeed.isEnabled).toBe(true);
});

test("a foreign invoice's page shows its rate and its converted tax", async () => {
  const firm = await firmWithRates(world, 'EUR', 'USD 2024-01-01 1.10');
  const { id } = await foreignInvoice(firm, [['1000', '19']]);
  const page = await browser.open(firm, `/invoices/${id}`);
  await see(page, '1 EUR = 1.1 USD');
  await see(page, '€172.73');
});
