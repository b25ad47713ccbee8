import { dollarSales } from '../accountant/books';
import { newBank } from '../banking/bank';
import { camt } from '../banking/files';
import { useWorld } from '../support/world';
import { button, download, field, see, useBrowser } from './browser';

const world = useWorld();
const browser = useBrowser();

test('the general ledger leads to entries in both currencies, and is saved', async () => {
  const page = await browser.open(
    await dollarSales(world),
    '/reports/general-ledger?from=2025-01-01&through=2025-01-31',
  );
  await see(page.getByRole('row', { name: '1400 Accounts receivable · USD' }), '€571.52');
  expect(await download(page, 'CSV')).toContain('revaluation');
  expect(await download(page, 'Archive')).toContain('invoices/Invoice-INV-000001.pdf');
  await page.getByRole('link', { name: '8400 Revenue · USD' }).click();
  await see(page.getByRole('row', { name: 'INV-000001' }), '€909.09');
});

test("reports list accounts by the firm's own numbers", async () => {
  const page = await browser.open(await dollarSales(world), '/reports/trial-balance?through=2025-01-31');
  expect(await download(page, 'CSV')).toMatch(/990 Cash[^]*1400 Accounts receivable[^]*8400 Revenue[^]*Bad debt/);
  await page.getByRole('link', { name: 'Balance sheet' }).click();
  await see(page.getByRole('main'), 'Total assets');
  expect(await download(page, 'CSV')).toMatch(/990 Cash,370.37[^]*1400 Accounts receivable,571.52/);
});

test("a reconciliation shows what differs, and takes the bank's balance as typed", async () => {
  const firm = await world.newFirm();
  const bank = await newBank(firm);
  await bank.import(camt([{ on: '2025-03-10', cents: -900, text: 'Charges' }], { opening: 0 }));
  const page = await browser.open(firm, `/banking/accounts/${bank.id}`);
  await button(page, 'Reconciliation').click();
  await see(page.getByRole('row', { name: 'Charges' }), 'not yet matched');
  await see(page.getByRole('main'), 'differ by -$9.00');
  await field(page, 'Balance by the bank').fill('1,000.0o');
  await see(page, 'Correct the balance to see this');
  expect(
    await page
      .getByText('differ by')
      .or(button(page, /^(CSV|Print)$/))
      .count(),
  ).toBe(0);
  await field(page, 'Balance by the bank').fill('1,000.00');
  await see(page.getByRole('row', { name: 'Unexplained' }), '$1,009.00');
});
