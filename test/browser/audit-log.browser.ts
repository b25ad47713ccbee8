import { withNewKey } from '../access/keys';
import { eventually } from '../support/eventually';
import { useWorld } from '../support/world';
import { button, field, see, useBrowser } from './browser';

const world = useWorld();
const browser = useBrowser();

test('a reader narrows the audit log by who, kind and record, and sees what changed', async () => {
  const firm = await world.newFirm();
  const till = await withNewKey(firm, { name: 'Till', role: 'WRITER' });
  const customerId = (await firm.customer({ name: 'Old Name' })).id;
  const [paid] = [await firm.invoice({ customerId }), await firm.invoice({ customerId })];
  await till.mutate('settleInvoice', { invoiceId: paid.id });
  await till.mutate('updateCustomer', { customerId, name: '<b>New</b> Name' });
  const page = await browser.open(await withNewKey(firm), '/audit-log');
  const record = page.getByRole('searchbox');
  const expectRows = (...titles: string[]) =>
    eventually(async () => expect(await page.locator('tbody td:first-child').allInnerTexts()).toEqual(titles));

  await field(page, 'Who').selectOption({ label: 'Till' });
  await expectRows('Customer updated', 'Invoice paid', 'Payment recorded');
  await field(page, 'Kind').selectOption('invoice');
  await expectRows('Invoice paid');
  await button(page, 'Clear filters').click();
  await record.fill(` ${paid.number.toLowerCase()} `);
  await expectRows('Invoice paid', 'Invoice sent', 'Invoice created');
  await record.fill('no such record');
  await see(page, 'No events match');
  await record.fill(`${firm.url}/customers/${customerId}?view=statement`);
  await expectRows('Customer updated', 'Customer created');

  await button(page, 'Customer updated').click();
  expect(await page.getByRole('dialog').locator('tbody tr').first().innerText()).toMatch(
    /<b>New<\/b> Name\s+Was Old Name/,
  );
  await button(page, 'Close').click();
  await button(page, 'Clear filters').click();
  await button(page.getByRole('row', { name: 'Payment recorded' }), 'Only this record').click();
  await page.reload();
  await expectRows('Payment recorded');
});

test('a purchase order that was removed shows as a change', async () => {
  const firm = await world.newFirm();
  const draft = { customerId: (await firm.customer()).id, dueOn: '2999-01-01', purchaseOrder: 'PO-7' };
  const { invoice } = await firm.mutate('createInvoice', {
    ...draft,
    lines: [{ description: 'Work', unitPrice: '1' }],
  });
  await firm.mutate('updateInvoice', { invoiceId: invoice.id, purchaseOrder: null });
  const page = await browser.open(firm, '/audit-log');
  await button(page, 'Invoice updated').click();
  await see(page.getByRole('dialog').getByRole('row', { name: 'Purchase order' }), 'Was PO-7');
});
