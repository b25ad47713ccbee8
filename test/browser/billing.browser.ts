import { usd } from '../support/firm';
import { useWorld } from '../support/world';
import {
  button,
  chooseAction,
  completeDialog,
  download,
  field,
  problemOf,
  see,
  sendDialog,
  useBrowser,
} from './browser';

const world = useWorld();
const browser = useBrowser();

test('from a new customer to a paid invoice', async () => {
  const firm = await world.newFirm();
  const page = await browser.open(firm, '/customers');
  await button(page, 'New customer').click();
  await sendDialog(page, 'Add customer', { Name: 'Example Press', Email: 'not an address' });
  expect(await problemOf(page, field(page, 'Email'))).toMatch(/must be one address/);
  await completeDialog(page, 'Add customer', { Email: 'accounts@example.com' });

  await page.getByRole('link', { name: 'Invoices' }).click();
  await page.getByRole('link', { name: 'New invoice' }).click();
  await field(page, 'Customer').pressSequentially('press');
  await page.getByRole('option', { name: 'Example Press' }).click();
  await field(page, 'Platform fee').fill('1,5');
  await button(page, 'Add line').click();
  const line = page.getByRole('group', { name: 'Line 2' });
  await field(line, 'Description').fill('Design');
  await field(line, 'Unit price').fill('1.500,00');
  await field(line, 'Tax').fill('180');
  await button(page, 'Save draft').click();
  // The empty first line was left out, so the server's path names the second as the first.
  expect(await problemOf(page, field(line, 'Tax'))).toBe('This must be from 0 to 100.');
  await field(line, 'Tax').fill('18');
  await see(page, '$1,796.55');
  await button(page, 'Save draft').click();

  await page.getByRole('link', { name: 'Edit' }).click();
  await field(page, 'Memo').fill('With thanks');
  await button(page, 'Save draft').click();
  await button(page, 'Send invoice').click();
  await completeDialog(page, 'Send');
  await button(page, 'Pay $1,796.55').click();
  await see(page, 'Invoice paid');
  await see(page.getByRole('group', { name: 'Payment for invoice INV-000001' }), 'Cash');

  expect(await firm.list('invoices', 'status memo')).toEqual([{ status: 'PAID', memo: 'With thanks' }]);
  expect(await firm.balances()).toEqual({
    cash: '1796.55',
    revenue: '1500.00',
    'fee-revenue': '22.50',
    'tax-payable': '274.05',
  });
  expect(await download(page, 'PDF')).toMatch(/^%PDF/);
});

test('an ambiguous amount is questioned, in the locale of the viewer', async () => {
  const firm = await world.newFirm({ currency: 'EUR' });
  const invoice = await firm.invoice({ unitPrice: '5000.00' });
  const page = await browser.open(firm, `/invoices/${invoice.id}?action=part-payment`, { locale: 'de-DE' });
  await sendDialog(page, 'Record payment', { Amount: '1,234', Reference: 'wire 1' });
  expect(await problemOf(page, field(page, 'Amount'))).toMatch(/two ways/);
  await button(page, '1234').click();
  await completeDialog(page, 'Record payment');
  await see(page, '3.766,00 €');
});

test('an invoice is credited, written off and reopened, and another is cancelled', async () => {
  const firm = await world.newFirm();
  const [invoice, other] = [await firm.invoice(), await firm.invoice()];
  const page = await browser.open(firm, `/invoices/${invoice.id}`);
  await chooseAction(page, 'Issue a credit note');
  await sendDialog(page, 'Issue credit note', { Work: '100.01' });
  expect(await problemOf(page, field(page, 'Work'))).toMatch(/100\.00/);
  await completeDialog(page, 'Issue credit note', { Work: '30' });
  await chooseAction(page, 'Write off');
  await completeDialog(page, 'Write off');
  await chooseAction(page, 'Undo the write-off');
  await completeDialog(page, 'Undo write-off', { Amount: '20' });
  await button(page, 'Pay $20.00').waitFor();

  await page.goto(`/invoices/${other.id}`);
  await chooseAction(page, 'Cancel invoice');
  await completeDialog(page, 'Cancel invoice');
  expect(await firm.balances()).toEqual({ 'accounts-receivable': '20.00', 'bad-debt': '50.00', revenue: '70.00' });

  await page.goto(`/invoices/${(await firm.invoice({ unitPrice: '0' })).id}`);
  await button(page, 'More actions').click();
  await page.getByRole('menuitem', { name: 'Email a copy' }).waitFor();
  expect(await page.getByRole('menuitem', { name: 'Issue a credit note' }).count()).toBe(0);
});

test('a payment is recorded, applied, refunded, taken off and reversed', async () => {
  const firm = await world.newFirm();
  const { customer } = await firm.invoice();
  const page = await browser.open(firm, `/customers/${customer.id}`);
  await button(page, 'Record payment').click();
  await completeDialog(page, 'Record payment', { Amount: '120', Reference: 'wire 1' });
  await button(page, 'Apply to invoices').click();
  expect(await field(page, 'INV-000001').inputValue()).toBe('100.00');
  await completeDialog(page, 'Apply');
  await button(page, 'Refund').click();
  await completeDialog(page, 'Record refund', { Amount: '15', Reference: 'back 1' });
  expect(await firm.balances()).toEqual({ cash: '105.00', 'customer-credit': '5.00', revenue: '100.00' });

  await chooseAction(page, 'Record a failed refund');
  await field(page, 'Refund').selectOption({ index: 1 });
  await completeDialog(page, 'Record failure');
  await chooseAction(page, 'Take off an invoice');
  await field(page, 'Invoice').selectOption({ index: 1 });
  await completeDialog(page, 'Take off');
  expect((await firm.balances())['customer-credit']).toBe('120.00');
  await chooseAction(page, 'Reverse payment');
  await completeDialog(page, 'Reverse payment', { Reason: 'Bounced' });
  expect(await firm.balances()).toEqual({ 'accounts-receivable': '100.00', revenue: '100.00' });
});

test('invoices are searched, filtered and paged through the URL', async () => {
  const firm = await world.newFirm();
  await firm.invoice({ customerId: (await firm.customer({ name: 'Oldest Client' })).id });
  await Promise.all(Array.from({ length: 25 }, () => firm.draft()));
  const page = await browser.open(firm, '/invoices');
  await button(page, 'Next').click();
  await see(page, 'Oldest Client');
  await page.reload();
  await see(page, 'Oldest Client');
  await button(page, 'Previous').click();
  await page.getByText('Oldest Client').waitFor({ state: 'detached' });

  await page.getByRole('searchbox').pressSequentially('oldest cl');
  await see(page, 'Oldest Client');
  await button(page, 'Draft').click();
  await see(page, 'No invoices match');
  expect(new URL(page.url()).search).toBe('?search=oldest+cl&status=DRAFT');
  expect(await download(page, 'Export matches')).not.toContain('INV-000001');
});

test('the overview follows the books live', async () => {
  const firm = await world.newFirm();
  const page = await browser.open(firm, '/');
  await see(page, /^Live$/);
  const { customer } = await firm.invoice({ unitPrice: '250.00' });
  await firm.mutate('recordPayment', { customerId: customer.id, amount: usd('40.00'), externalId: 'wire 1' });
  await see(page, 'Payment recorded');
  await see(page.locator('.figures'), '$40.00');
  expect(await page.locator('.figures dd').allInnerTexts()).toEqual(['$250.00', '$0.00', '$40.00', '$40.00']);
});

test('a customer named like markup stays text, in pages and in a spreadsheet', async () => {
  const name = '<img src=x onerror=console.error(1)>';
  const firm = await world.newFirm();
  const customer = await firm.customer({ name });
  const invoice = await firm.invoice({ customerId: customer.id });
  await firm.invoice({ customerId: (await firm.customer({ name: '=1+1' })).id });
  const page = await browser.open(firm, '/');
  for (const path of [
    '/',
    '/customers',
    `/customers/${customer.id}`,
    '/invoices',
    `/invoices/${invoice.id}`,
    '/reports/ageing',
  ]) {
    await page.goto(path);
    await see(page, name);
    expect(await page.locator('main img').count()).toBe(0);
  }
  expect(await download(page, 'CSV')).toContain("'=1+1,100.00,0.00,0.00,0.00,0.00,100.00,USD");
});
