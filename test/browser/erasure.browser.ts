import { readFile } from 'node:fs/promises';
import { unzipSync } from 'fflate';
import { withNewKey } from '../access/keys';
import { useWorld } from '../support/world';
import {
  button,
  chooseAction,
  completeDialog,
  field,
  link,
  problemOf,
  see,
  sendDialog,
  seriousViolations,
  useBrowser,
} from './browser';

const world = useWorld();
const browser = useBrowser();

test("an admin exports a customer's data, is led to what they owe, and then erases them", async () => {
  const firm = await world.newFirm();
  const customerId = (await firm.customer({ name: 'Zelda Quixote', email: 'zelda@example.com' })).id;
  const invoice = await firm.invoice({ customerId });
  const page = await browser.open(firm, `/customers/${customerId}`);

  await chooseAction(page, 'Export personal data');
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, 'Download').click()]);
  expect(Buffer.from(unzipSync(await readFile(await file.path()))['customer.json']!).toString()).toContain('zelda@');
  await button(page, 'Close').click();

  await chooseAction(page, 'Erase personal data');
  await see(page, 'Zelda Quixote cannot be erased yet.');
  expect(await link(page, 'Open the invoice').getAttribute('href')).toBe(`/invoices/${invoice.id}`);

  await firm.mutate('settleInvoice', { invoiceId: invoice.id });
  await see(page.getByRole('dialog'), 'Issued invoices (1)');
  await see(page.getByRole('dialog'), 'earlier backups');
  const confirmation = 'Type “erase” to confirm';
  await sendDialog(page, 'Erase for good', { [confirmation]: 'yes' });
  expect(await problemOf(page, field(page, confirmation))).toBe('Type the word “erase”.');
  expect(await seriousViolations(page)).toEqual([]);
  await completeDialog(page, 'Erase for good', { [confirmation]: ' Erase ' });

  await see(page, 'Their personal data was erased on');
  expect(await page.locator('body').innerText()).not.toMatch(/zelda/i);
  for (const name of ['Edit', 'Restore']) expect(await button(page, name).count()).toBe(0);
  expect(await seriousViolations(page)).toEqual([]);
});

test('a writer is offered neither', async () => {
  const firm = await world.newFirm();
  const page = await browser.open(
    await withNewKey(firm, { role: 'WRITER' }),
    `/customers/${(await firm.customer()).id}`,
  );
  await button(page, 'More actions').click();
  expect(await page.getByRole('menuitem').allInnerTexts()).toEqual(['Archive']);
});
