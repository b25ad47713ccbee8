import { encode } from 'iconv-lite';
import type { Page } from 'playwright-core';
import { newBank } from '../banking/bank';
import { useWorld } from '../support/world';
import { button, field, see, seriousViolations, SIZES, useBrowser } from './browser';

const world = useWorld();
const browser = useBrowser();

async function openImport(options = {}) {
  const bank = await newBank(await world.newFirm());
  return { bank, page: await browser.open(bank.firm, `/banking/accounts/${bank.id}/import`, options) };
}

function choose(page: Page, content: string | Buffer) {
  const file = { name: 'march.csv', mimeType: 'text/csv', buffer: Buffer.from(content) };
  return page.getByLabel(/^Choose the (next )?statement$/).setInputFiles(file);
}

test.each(SIZES)('on a %s, a file is decoded, asked about, corrected and imported', async (_size, viewport) => {
  const { bank, page } = await openImport({ viewport });

  const header = 'Date;Who;Description;Amount;Balance';
  await choose(page, encode(`${header}\n03/04/2020;Müller;<b>Rent</b>;-45,10;54,90`, 'windows-1252'));
  await see(page, 'Line 2 is not UTF-8 text.');
  await field(page, 'Encoding').selectOption('windows-1252');
  await see(page, '"03/04/2020" on line 2 can be read as');
  expect(await button(page, /^Import/).count()).toBe(0);
  expect(await seriousViolations(page)).toEqual([]);
  await button(page, 'Day first: 2020-04-03').click();
  await see(page, '1 line, Apr 3, 2020');
  await field(page, 'Who').selectOption('Other party');
  await page.getByRole('group', { name: 'Lines of the file' }).getByRole('row', { name: 'Müller' }).waitFor();

  await page.reload();
  await see(page, '$100.00');
  expect(await seriousViolations(page)).toEqual([]);
  await button(page, 'Import 1 line').click();
  await see(page, '1 new line imported');
  expect(await bank.lines('bookedOn counterparty text')).toMatchObject([
    { bookedOn: '2020-04-03', counterparty: 'Müller', text: '<b>Rent</b>' },
  ]);

  // The next file needs no answers, and its balance shows that one is missing.
  await choose(page, Buffer.from(`${header}\n05/06/2020;Müller;Rent;-45,10;0,00`));
  await see(page, '1 line, Jun 5, 2020');
  await button(page, 'Import 1 line').click();
  await see(page, 'A statement is missing.');
  await page.getByRole('link', { name: /^Work through/ }).click();
  await see(page, '<b>Rent</b>');
});

test("a dropped file's problems are listed, and other accounts' lines can be left out", async () => {
  const { bank, page } = await openImport();
  async function drop(text: string) {
    const dataTransfer = await page.evaluateHandle(`{
      const transfer = new DataTransfer();
      transfer.items.add(new File([${JSON.stringify(text)}], 'all.csv'));
      transfer;
    }`);
    await page.locator('.file-drop').dispatchEvent('drop', { dataTransfer });
  }

  await drop('Date,Amount\n2020-03-02,five\n2020-02-30,6');
  await see(page, 'Line 2: "five" in column 2 ("Amount") is not a number.');
  await see(page, 'Line 3: "2020-02-30" in column 1 ("Date") is not a date.');

  await drop('Date,Currency,Amount,Balance\n2020-03-02,USD,5,5\n2020-03-02,EUR,6,6');
  await see(page, 'This file also holds a statement for an account in EUR.');
  await field(page, 'Leave other accounts out').click();
  await button(page, 'Import 1 line').click();
  await see(page, '1 new line imported');
  expect(await bank.lines()).toMatchObject([{ amount: { amount: '5.00' } }]);
});
