import type { Page } from 'playwright-core';
import { finishImports } from '../../src/features/moving-in/finish-import';
import { csv, Files, LAST_DAY } from '../moving-in/files';
import { setRates } from '../reports/books';
import { runOnce } from '../support/jobs';
import { useWorld } from '../support/world';
import { button, field, link, see, seriousViolations, useBrowser } from './browser';

const world = useWorld();
const browser = useBrowser();

function choose(page: Page, noun: string, file: string) {
  return field(page, `Choose the ${noun}`).setInputFiles({
    name: 'old.csv',
    mimeType: 'text/csv',
    buffer: Buffer.from(file),
  });
}

test('a new firm moves in from its first steps', async () => {
  const firm = await world.newFirm();
  const page = await browser.open(firm, '/');
  await link(page, 'Move in from another system').click();
  await link(page, 'Import customers').click();

  await choose(
    page,
    'list of customers',
    csv('Name,Write to,Country', 'Acme,a@example.com,Germany', 'Lost,b@example.com,Atlantis'),
  );
  await see(page, '"Atlantis" in column 3 ("Country") is not a country');
  expect(await button(page, /^Import \d/).count()).toBe(0);
  expect(await seriousViolations(page)).toEqual([]);
  await field(page, 'Write to').selectOption('Email');
  await field(page, 'Leave out 1 bad row, and import the rest').check();
  await button(page, 'Import 1 row').click();
  await link(page, 'Next: open invoices').click();
  expect(await firm.list('customers', 'name email')).toEqual([{ name: 'Acme', email: 'a@example.com' }]);

  await choose(page, 'list of open invoices', csv('No;Customer;Date;Total;Paid', 'A1;Acme;03/04/2025;100,00;40,00'));
  await button(page, 'Day first: 2025-04-03').click();
  await field(page, 'Last day in the old system').fill('2025-12-31');
  await button(page, 'Import 1 row').click();
  await link(page, 'Next: opening balances').click();

  await choose(
    page,
    'trial balance',
    csv('Account,Type,Debit,Credit', 'cash,,500,', 'Trade debtors,,60,', 'Owner,Equity,,560'),
  );
  await see(page, 'owner · a new equity account');
  expect(await field(page, 'Last day in the old system').inputValue()).toBe('2025-12-31');
  await button(page, 'Import 2 rows').click();
  await link(page, 'Finish').click();
  await see(page, 'The open invoices and the opening balances agree');
  expect(await firm.balances({ asOf: '2025-12-31' })).toEqual({
    cash: '500.00',
    'accounts-receivable': '60.00',
    owner: '560.00',
  });
});

test('a long import shows its progress, also after a reload, and the same file then has nothing new', async () => {
  const firm = await world.newFirm();
  const file = csv('Name', ...Array.from({ length: 300 }, (_, index) => `Customer ${index}`));
  const page = await browser.open(firm, '/customers');
  await link(page, 'Import').click();
  await choose(page, 'list of customers', file);
  await button(page, 'Import 300 rows').click();
  await see(page, '250 of 300 rows are done');
  await page.reload();
  await see(page, '250 of 300 rows are done');

  await runOnce(world.server.services, finishImports, firm.tenantId);
  await link(page, 'See the customers').waitFor();
  await choose(page, 'list of customers', file);
  await see(page, 'There is nothing new in this file.');
});

test('foreign invoices are compared with the trial balance once there is a rate', async () => {
  const firm = await world.newFirm();
  await firm.customer({ name: 'Acme' });
  await new Files(firm, 'OPEN_INVOICES').import(csv('No,Customer,Date,Total,Currency', 'A1,Acme,2025-12-01,80.00,EUR'));
  await new Files(firm, 'OPENING_BALANCES').import(
    csv('Account,Type,Debit,Credit', 'Trade debtors,,100,', 'Owner,Equity,,100'),
  );
  const page = await browser.open(firm, '/settings/moving-in');
  await see(page, 'Foreign invoices could not be compared');
  // 100 − 80 / 1.00
  await setRates(firm, `${LAST_DAY} EUR 1.00`);
  await page.reload();
  await see(page, /holds -\$20.00/);
  await setRates(firm, `${LAST_DAY} EUR 0.80`);
  await page.reload();
  await see(page, 'The open invoices and the opening balances agree');
});
