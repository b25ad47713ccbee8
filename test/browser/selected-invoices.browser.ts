import { readFile } from 'node:fs/promises';
import { strFromU8, unzipSync } from 'fflate';
import type { Page } from 'playwright-core';
import { withNewKey } from '../access/keys';
import { MailServer } from '../email/mail-server';
import { eventually } from '../support/eventually';
import { type Firm, usd } from '../support/firm';
import { useWorld } from '../support/world';
import { button, field, see, seriousViolations, useBrowser } from './browser';

const world = useWorld();
const smtp = new MailServer();
const browser = useBrowser();
afterAll(() => smtp.stop());

async function withAllSelected(firm: Firm) {
  const page = await browser.open(firm, '/invoices');
  await field(page, 'Select all on this page').check();
  return page;
}

async function reasonsIn(page: Page, list: string) {
  const items = page.getByRole('list', { name: list }).getByRole('listitem');
  await items.first().waitFor();
  return (await items.allInnerTexts()).map((text) => text.replace(/\s+/g, ' '));
}

test('sending says which were skipped and which were refused, and leaves the refused selected', async () => {
  const firm = await world.newFirm();
  await firm.invoice();
  await firm.draft({ unitPrice: '7', dueOn: '2020-01-01' });
  const sound = await firm.draft();
  const page = await withAllSelected(firm);
  await button(page, 'Send').click();
  const skipped = 'Skipped INV-000001 to Test Customer It was sent already.';
  expect(await reasonsIn(page, 'To be skipped')).toEqual([skipped]);

  await button(page, 'Send 2 invoices').dblclick();
  await see(page, '1 sent, 1 refused, 1 skipped.');
  expect(await reasonsIn(page, 'Left out')).toEqual([
    expect.stringMatching(/^Refused Draft for \$7\.00 to Test Customer The invoice would be due on/),
    skipped,
  ]);
  expect(await seriousViolations(page)).toEqual([]);
  await button(page, 'Done').click();
  await see(page, '1 selected');
  expect((await firm.read('Invoice', sound.id)).number).toBe('INV-000002');
});

test('after a lost reply and a reload, the rest are sent, and none twice', async () => {
  browser.tolerate(/Failed to load resource/);
  const firm = await world.newFirm();
  const drafts = [await firm.draft(), await firm.draft(), await firm.draft()];
  const page = await withAllSelected(firm);
  const keys = new Set();
  let isBroken = true;
  await page.route('/graphql', async (route) => {
    const { key, input } = route.request().postDataJSON().variables ?? {};
    if (input) keys.add(key);
    if (!isBroken || input?.invoiceId !== drafts[1].id) return route.continue();
    await route.fetch();
    await route.abort('connectionreset');
  });
  await button(page, 'Send').click();
  await button(page, 'Send 3 invoices').click();
  await see(page, 'Checking whether this went through');
  await page.reload();
  await see(page.getByRole('dialog'), 'Checking whether this went through');

  isBroken = false;
  await see(page.getByRole('dialog'), '3 sent. An earlier attempt had already done some of this');
  expect(keys.size).toBe(3);
  expect(await firm.balances()).toEqual({ 'accounts-receivable': '300.00', revenue: '300.00' });
});

test('only overdue invoices are reminded', async () => {
  const firm = (await world.newFirm()).on(await world.startServer({ env: await smtp.start(), worker: true }));
  const customerId = (await firm.customer({ email: 'late@customer.example' })).id;
  await firm.invoice({ customerId, dueOn: '2020-01-01' });
  await firm.invoice({ customerId });
  await firm.invoice({ dueOn: '2020-01-01' });
  const spared = await firm.invoice({ customerId, dueOn: '2020-01-01' });
  await firm.mutate('setInvoiceReminders', { invoiceId: spared.id, sendsReminders: false });
  const doubtful = await firm.invoice({ customerId, dueOn: '2020-01-01' });
  await firm.mutate('writeOffInvoice', { invoiceId: doubtful.id, amount: usd('10') });
  const reminders = () => smtp.to('late@customer.example').filter(({ subject }) => subject!.startsWith('Reminder'));
  const page = await withAllSelected(firm);
  await button(page, 'Remind').click();
  expect(await reasonsIn(page, 'To be skipped')).toEqual([
    'Skipped INV-000002 to Test Customer It is not overdue: it is due on Jan 1, 2999.',
    'Skipped INV-000003 to Test Customer The customer has no email address.',
    'Skipped INV-000004 to Test Customer Its reminders are off.',
    'Skipped INV-000005 to Test Customer Part of it is written off.',
  ]);
  await button(page, 'Send 1 reminder').click();
  await see(page, '1 queued for sending, 4 skipped.');
  await eventually(() => expect(reminders()).toMatchObject([{ subject: expect.stringContaining('INV-000001') }]));
});

test('a reader downloads the PDFs as one file, and is offered nothing else', async () => {
  const firm = await world.newFirm();
  await firm.invoice();
  await firm.invoice();
  const page = await withAllSelected(await withNewKey(firm, { role: 'READER' }));
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, 'Download').click()]);
  const pdfs = Object.entries(unzipSync(await readFile(await file.path())));
  expect(pdfs.map(([name, bytes]) => [name, strFromU8(bytes.subarray(0, 4))])).toEqual([
    ['Invoice-INV-000001.pdf', '%PDF'],
    ['Invoice-INV-000002.pdf', '%PDF'],
  ]);
  await see(page, '2 saved.');
  await page.keyboard.press('Escape');
  await button(page, 'Download').waitFor();
  expect(await button(page, /^(Send|Remind)$/).count()).toBe(0);
});
