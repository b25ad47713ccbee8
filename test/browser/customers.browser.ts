import { MailServer, smtpError } from '../email/mail-server';
import { newSchedule } from '../recurring/schedules';
import { usd } from '../support/firm';
import { useWorld } from '../support/world';
import { button, chooseAction, completeDialog, field, link, see, seriousViolations, useBrowser } from './browser';

const world = useWorld();
const smtp = new MailServer();
const browser = useBrowser();
afterAll(() => smtp.stop());

test('pasted addresses become recipients, and a credit note shows how it fared with each', async () => {
  const server = await world.startServer({ env: await smtp.start(), worker: true });
  const firm = (await world.newFirm()).on(server);
  smtp.refusals.set('gone@acme.example', smtpError(550, '5.1.1 No such mailbox'));
  const customerId = (await firm.customer({ email: 'main@acme.example' })).id;
  const { id: invoiceId } = await firm.draft({ customerId, send: true, skipEmail: true });
  await firm.mutate('issueCreditNote', { invoiceId });

  const page = await browser.open(firm, `/customers/${customerId}?action=edit`);
  await button(page, 'Add more recipients').click();
  await completeDialog(page, 'Save', { 'Also send to': '"Lee, Ann" <ann@acme.example>; gone@acme.example,' });
  expect(await firm.read('Customer', customerId, 'additionalEmails')).toEqual({
    additionalEmails: ['ann@acme.example', 'gone@acme.example'],
  });

  await page.goto(`/invoices/${invoiceId}`);
  await button(page.getByRole('group', { name: 'Credit notes' }), 'Email').click();
  await completeDialog(page, 'Send email');
  const row = page.getByRole('group', { name: 'Emails' }).getByRole('row').filter({ hasText: 'CN-000001' });
  await see(row, 'Partly sent');
  await see(row, /gone@acme.example\s*Failed/);
  expect(smtp.received).toMatchObject([{ recipients: ['main@acme.example', 'ann@acme.example'] }]);
  expect(await seriousViolations(page)).toEqual([]);
});

test("an invoice tells of its customer's credit and takes it, and can be spared reminders", async () => {
  const firm = await world.newFirm();
  const customerId = (await firm.customer({ name: 'Acme' })).id;
  for (const externalId of ['one', 'two'])
    await firm.mutate('recordPayment', { customerId, amount: usd('30'), externalId });
  const { id } = await firm.invoice({ customerId });

  const page = await browser.open(firm, `/invoices/${id}`);
  await see(page, 'Acme has $60.00 of credit.');
  await button(page, 'Apply it to this invoice').click();
  await completeDialog(page, 'Apply');
  await button(page, 'Pay $40.00').waitFor();
  expect(await page.getByText('of credit').count()).toBe(0);

  await chooseAction(page, 'Turn reminders off');
  await completeDialog(page, 'Turn off');
  await see(page, /^Off$/);
  expect(await firm.read('Invoice', id, 'sendsReminders')).toEqual({ sendsReminders: false });
});

test('an archived customer can be found for a payment but not for an invoice, until restored', async () => {
  const firm = await world.newFirm();
  await firm.customer({ name: 'Acme Active' });
  const customerId = (await firm.customer({ name: 'Acme Gone' })).id;
  await firm.invoice({ customerId });
  const draft = await firm.draft({ customerId });
  const schedule = await newSchedule(firm, { customerId, startsOn: '2999-01-01' });

  const page = await browser.open(firm, `/customers/${customerId}`);
  await chooseAction(page, 'Archive');
  await see(page.getByRole('dialog'), '$100.00 remains due');
  await completeDialog(page, 'Archive');
  await button(page, 'Restore').waitFor();
  expect(await link(page, 'New invoice').count()).toBe(0);

  const option = (name: string) => page.getByRole('option', { name });
  await page.goto('/invoices/new');
  await field(page, 'Customer').fill('Acme');
  await option('Acme Active').first().waitFor();
  expect(await option('Acme Gone').count()).toBe(0);
  await page.goto('/payments?action=new');
  await field(page.getByRole('dialog'), 'Customer').fill('Acme');
  await see(option('Acme Gone'), 'Archived');

  await page.goto(`/invoices?selected=${draft.id}`);
  await button(page, 'Send').click();
  await see(page.getByRole('list', { name: 'To be skipped' }), 'The customer is archived. Restore them first.');
  for (const path of [`${draft.id}?action=send`, `recurring/${schedule.id}?action=resume`]) {
    await page.goto(`/invoices/${path}`);
    await see(page.getByRole('dialog', { name: 'First, restore the customer' }), 'Acme Gone is archived');
  }
  await link(page, 'Go to the customer').click();
  await completeDialog(page, 'Restore');
  await link(page, 'New invoice').waitFor();
});
