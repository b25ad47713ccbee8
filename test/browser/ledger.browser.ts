import { useWorld } from '../support/world';
import { button, completeDialog, download, field, problemOf, see, useBrowser } from './browser';

const world = useWorld();
const browser = useBrowser();

test('a journal entry is refused in a closed period or unbalanced, then posted and reversed', async () => {
  const firm = await world.newFirm();
  const page = await browser.open(firm, '/ledger');
  await button(page, 'New account').click();
  await field(page, 'Type').selectOption('Expense');
  await completeDialog(page, 'Add account', { Name: 'Rent', Code: 'rent' });
  await page.getByRole('link', { name: 'Periods' }).click();
  await button(page, 'Close a period').click();
  await completeDialog(page, 'Close period', { 'Close through': '2020-12-31', Reason: 'Return filed' });
  const { viewer } = await firm.query('{ viewer { name } }');
  await see(page.getByRole('row', { name: 'Closed through Dec 31, 2020 Return filed' }), viewer.name);

  await page.goto('/ledger/journal/new');
  const [debit, credit] = [1, 2].map((number) => page.getByRole('group', { name: `Entry ${number}` }));
  await field(page, 'Description').fill('Office');
  await field(page, 'Date').fill('2021-01-01');
  await field(debit!, 'Account').click();
  await page.getByRole('option', { name: 'Rent rent' }).click();
  await field(debit!, 'Amount').fill('99.90');
  await field(credit!, 'Account').fill('cash');
  await field(credit!, 'Amount').fill('99.80');
  await button(page, 'Post').click();
  await see(page.getByRole('alert'), 'Debits exceed credits by 0.10');
  await field(credit!, 'Amount').fill('99.90');
  await field(page, 'Date').fill('2020-12-31');
  await button(page, 'Post').click();
  expect(await problemOf(page, field(page, 'Date'))).toMatch(/closed/);
  await field(page, 'Date').fill('2021-01-01');
  await button(page, 'Post').click();

  await button(page, 'Reverse').click();
  expect(await firm.balances()).toEqual({ rent: '99.90', cash: '-99.90' });
  await completeDialog(page, 'Post reversal');
  expect(await firm.balances()).toEqual({});
  await page.goto('/ledger/journal');
  expect(await download(page, 'Export all')).toContain('Office');

  // The end of last month is suggested only while it is open.
  await page.goto('/ledger/periods?action=close');
  await completeDialog(page, 'Close period');
  await button(page, 'Close a period').click();
  expect(await field(page, 'Close through').inputValue()).toBe('');
});

test("a statement's CSV file has every page, between the opening and closing balances", async () => {
  const firm = await world.newFirm();
  const entries = ['DEBIT', 'CREDIT'].flatMap((direction) =>
    Array.from({ length: 260 }, () => ({
      accountCode: direction === 'DEBIT' ? 'bad-debt' : 'cash',
      direction,
      amount: { amount: '1', currency: 'USD' },
    })),
  );
  await firm.mutate('postTransaction', { description: 'Small, "many"', effectiveOn: '2021-03-04', entries });
  const page = await browser.open(firm, '/ledger/accounts/cash?view=statement');
  await field(page, 'From').fill('2021-03-01');
  await see(page, '-$50.00');

  const rows = (await download(page, 'CSV')).trim().split('\r\n');
  expect(rows).toHaveLength(263);
  expect([...rows.slice(0, 3), rows.at(-1)]).toEqual([
    'Date,Description,Debit,Credit,Balance,Currency',
    ',Opening balance,,,0.00,USD',
    '2021-03-04,"Small, ""many""",,1.00,-1.00,USD',
    ',Closing balance,,,-260.00,USD',
  ]);
});

test('settings are saved, and can be saved again', async () => {
  const firm = await world.newFirm();
  const page = await browser.open(firm, '/settings');
  for (const name of ['First Name', 'Second Name']) {
    await field(page, 'Name').fill(name);
    await field(page, 'Tax rate').fill('9,975');
    await button(page, 'Save settings').click();
    await see(page.getByRole('banner'), name);
  }
  expect((await firm.query('{ tenant { defaultTaxPercent } }')).tenant).toEqual({ defaultTaxPercent: '9.975' });
});

test('an account is renamed, even with the code `..`, and reports hand their date and currency on', async () => {
  const firm = await world.newFirm();
  await firm.mutate('createAccount', { code: '..', name: 'Dots', type: 'EXPENSE' });
  const amount = { amount: '40', currency: 'EUR' };
  const entries = [
    { accountCode: '..', direction: 'DEBIT', amount },
    { accountCode: 'cash', direction: 'CREDIT', amount },
  ];
  await firm.mutate('postTransaction', { description: 'Fee', effectiveOn: '2021-03-04', entries });
  await firm.invoice();

  const page = await browser.open(firm, '/reports/trial-balance');
  await field(page, 'As of').fill('2021-03-31');
  await button(page, 'EUR').click();
  await page.getByRole('link', { name: 'Income statement' }).click();
  await page.getByRole('group', { name: 'Income statement' }).getByRole('link', { name: 'Dots' }).click();
  await see(page.getByRole('row', { name: 'Closing balance' }), '€40.00');
  expect(await field(page, 'Through').inputValue()).toBe('2021-03-31');

  await page.reload();
  await button(page, 'Edit').click();
  await completeDialog(page, 'Save', { Name: 'Bank fees', 'Your number': '6855' });
  await page.getByRole('heading', { name: '6855 Bank fees' }).waitFor();
});
