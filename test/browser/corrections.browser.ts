import type { Page } from 'playwright-core';
import { eventually } from '../support/eventually';
import { type Firm, usd } from '../support/firm';
import { useWorld } from '../support/world';
import { button, chooseAction, completeDialog, field, problemOf, see, sendDialog, useBrowser } from './browser';

const world = useWorld();
const browser = useBrowser();
let firm: Firm;
let customerId: string;
let invoiceId: string;

beforeEach(async () => {
  firm = await world.newFirm();
  customerId = (await firm.customer()).id;
  invoiceId = (await firm.invoice({ customerId, issuedOn: '2025-12-01' })).id;
});

async function pay(amount: string, input = {}): Promise<string> {
  const details = { customerId, externalId: 'wire-1', receivedOn: '2025-12-20', invoiceIds: [invoiceId], ...input };
  return (await firm.mutate('recordPayment', { amount: usd(amount), ...details })).payment.id;
}

const dialogField = (page: Page, label: string) => field(page.getByRole('dialog'), label);
const holds = (page: Page, label: string, value: string) =>
  eventually(async () => expect(await dialogField(page, label).inputValue()).toBe(value));

test('a payment is refunded in part, corrected under its own reference, and leaves cash right', async () => {
  const page = await browser.open(firm, `/payments/${await pay('90')}`);
  await chooseAction(page, 'Correct this payment');
  const warning = page.getByText('this payment is taken off any invoices that it paid');
  await dialogField(page, 'Currency').selectOption('EUR');
  await warning.waitFor();
  await dialogField(page, 'Currency').selectOption('USD');
  await warning.waitFor({ state: 'detached' });
  await dialogField(page, 'Customer').fill('Test');
  await warning.waitFor();
  await page.getByRole('option', { name: 'Test Customer' }).click();
  await warning.waitFor({ state: 'detached' });
  await button(page, 'Close').click();

  await button(page, 'Refund').click();
  await completeDialog(page, 'Record refund', { Amount: '30', Reference: 'back-1' });

  await chooseAction(page, 'Correct this payment');
  await see(page, 'This payment has had a refund, so its customer and currency must stay.');
  for (const label of ['Customer', 'Currency']) expect(await dialogField(page, label).isDisabled()).toBe(true);
  await sendDialog(page, 'Correct payment', { Amount: '20' });
  expect(await problemOf(page, dialogField(page, 'Amount'))).toMatch(/30.00 USD of that payment was refunded/);
  await completeDialog(page, 'Correct payment', { Amount: '100' });

  await page.getByRole('heading', { name: '$100.00' }).waitFor();
  await see(page, 'wire-1');
  await see(page, 'back-1');
  expect(await firm.balances()).toEqual({ cash: '70.00', 'accounts-receivable': '30.00', revenue: '100.00' });
});

test('a reversed payment is marked everywhere, and can be entered again', async () => {
  const paymentId = await pay('100');
  await firm.mutate('refundPayment', { paymentId, amount: usd('30'), externalId: 'back-1' });
  const page = await browser.open(firm, `/payments/${paymentId}`, { viewport: { width: 390, height: 800 } });
  await chooseAction(page, 'Reverse payment');
  await completeDialog(page, 'Reverse payment', { Reason: 'Bounced' });
  await see(page, 'The customer owes the $30.00 that was refunded');
  await button(page, 'More actions').click();
  expect(await page.getByRole('menuitem').allInnerTexts()).toEqual(['Record a failed refund']);
  await page.keyboard.press('Escape');
  await page.getByRole('link', { name: 'View the reversal' }).click();
  await see(page, 'Refunds to recover');

  for (const path of ['/payments', `/invoices/${invoiceId}`]) {
    await page.goto(path);
    await page.getByRole('group', { name: 'Payments' }).getByText('Reversed').waitFor();
  }
  await page.goto(`/payments/${paymentId}`);
  await button(page, 'Correct this payment').click();
  await completeDialog(page, 'Correct payment');
  await page.getByRole('link', { name: 'An earlier entry' }).click();
  await page.getByRole('link', { name: 'View the corrected payment' }).waitFor();
  expect((await firm.balances()).cash).toBe('70.00');
});

test('the receipt goes when its payment is reversed, and the invoice can be paid again', async () => {
  const page = await browser.open(firm, `/invoices/${invoiceId}`);
  await button(page, 'Pay $100.00').click();
  await see(page, 'Paid, exactly once');
  await firm.mutate('reversePayment', { paymentId: (await firm.list('payments'))[0].id, reason: 'Bounced' });

  await page.getByText('Paid, exactly once').waitFor({ state: 'detached' });
  await button(page, 'Pay $100.00').click();
  await see(page, 'Paid, exactly once');
  expect((await firm.balances()).cash).toBe('100.00');
});

test('a payment is applied, and taken off, on the earliest open day that is allowed', async () => {
  await firm.invoice({ customerId, issuedOn: '2025-12-28', dueOn: '2999-02-01' });
  const page = await browser.open(firm, `/payments/${await pay('150', { invoiceIds: [] })}`);
  await button(page, 'Apply to invoices').click();
  await holds(page, 'Date', '2025-12-28');
  await dialogField(page, 'INV-000002').fill('');
  await holds(page, 'Date', '2025-12-20');
  await completeDialog(page, 'Apply');
  expect((await firm.balances({ asOf: '2025-12-20' }))['accounts-receivable']).toBeUndefined();

  await firm.mutate('closePeriod', { through: '2025-12-31' });
  await page.reload();
  await chooseAction(page, 'Take off an invoice');
  await holds(page, 'Date', '2026-01-01');
});

test('a refund offers what was paid too much, says what more would reopen, and can name the invoice', async () => {
  const page = await browser.open(firm, `/payments/${await pay('130')}`);
  await button(page, 'Refund').click();
  await holds(page, 'Amount', '30.00');
  await see(page, 'Anything more makes INV-000001 due again');

  const invoiceIds = [(await firm.invoice({ customerId })).id, (await firm.invoice({ customerId })).id];
  await page.goto(`/payments/${await pay('200', { externalId: 'wire-2', invoiceIds })}?action=refund`);
  await dialogField(page, 'Invoice').selectOption(invoiceIds[0]);
  await completeDialog(page, 'Record refund', { Amount: '20', Reference: 'back-1' });
  expect((await firm.read('Invoice', invoiceIds[0])).amountDue.amount).toBe('20.00');
});

test('a credit note pays back what it frees', async () => {
  const paymentId = await pay('95');
  const page = await browser.open(firm, `/invoices/${invoiceId}?action=credit`);
  await dialogField(page, 'Work').fill('2');
  await see(page.getByRole('dialog'), /Stays due\s*\$3.00/);
  await dialogField(page, 'Work').fill('20');
  await see(page.getByRole('dialog'), /Paid too much\s*\$15.00/);
  await dialogField(page, 'What was paid too much').selectOption(paymentId);
  await completeDialog(page, 'Issue credit note', { 'Refund reference': 'back-1' });
  expect(await firm.balances()).toEqual({ cash: '80.00', revenue: '80.00' });
});

test('a credit note asks for the rate of an invoice that was imported without one', async () => {
  const { importInvoices } = await firm.query(`mutation { importInvoices(imports: [{ idempotencyKey: "old", input: {
    customerId: "${customerId}", number: "OLD-1", amountDue: { amount: "1190", currency: "USD" },
    issuedOn: "2025-01-01", dueOn: "2025-01-31", effectiveOn: "2025-02-01" } }]) { invoice { id } } }`);
  const page = await browser.open(firm, `/invoices/${importInvoices[0].invoice.id}?action=credit`);
  await sendDialog(page, 'Issue credit note');
  expect(await problemOf(page, dialogField(page, 'Tax rate'))).toBe('This is required.');
  await completeDialog(page, 'Issue credit note', { 'Tax rate': '19' });
  expect((await firm.balances())['tax-payable']).toBe('-190.00');
});

test('a written-off invoice takes a payment', async () => {
  await firm.mutate('writeOffInvoice', { invoiceId });
  const page = await browser.open(firm, `/invoices/${invoiceId}`);
  await chooseAction(page, 'Record a payment');
  await completeDialog(page, 'Record payment', { Amount: '100', Reference: 'late' });
  expect(await firm.balances()).toEqual({ cash: '100.00', revenue: '100.00' });
});
