import type { Locator, Page } from 'playwright-core';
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
  invoiceId = (await firm.invoice({ customerId, unitPrice: '400' })).id;
});

const inDialog = (page: Page, label: string) => field(page.getByRole('dialog'), label);
const euros = () => firm.balances({ currency: 'EUR' });

async function pay(input = {}): Promise<string> {
  const details = { customerId, externalId: 'wire-1', invoiceIds: [invoiceId], amount: usd('400'), ...input };
  return (await firm.mutate('recordPayment', details)).payment.id;
}

test('dollars arrive as euros less a fee, a refund of them fails, and the payment bounces', async () => {
  const page = await browser.open(firm, `/invoices/${invoiceId}`);
  await chooseAction(page, 'Paid with a fee or in another currency');
  await inDialog(page, 'Arrived in').selectOption('EUR');
  await completeDialog(page, 'Record payment', {
    Reference: 'wire-1',
    'Bank fee': '5',
    'Reached the account': '365,37',
  });
  expect(await euros()).toEqual({ cash: '365.37', 'bank-fees': '5.00', 'currency-exchange': '370.37' });

  await page.goto(`/payments/${(await firm.list('payments'))[0].id}`);
  await button(page, 'Refund').click();
  await sendDialog(page, 'Record refund', { Amount: '100', Reference: 'back-1' });
  expect(await problemOf(page, inDialog(page, 'Left the account'))).toBe('This is required.');
  await completeDialog(page, 'Record refund', { 'Left the account': '95' });

  await chooseAction(page, 'Record a failed refund');
  await inDialog(page, 'Refund').selectOption({ index: 1 });
  await completeDialog(page, 'Record failure', { 'Reached the account': '93' });
  await see(page, '€93.00 came back');

  await chooseAction(page, 'Reverse payment');
  await completeDialog(page, 'Reverse payment', { Reason: 'Bounced', 'Bank fee': '10' });
  expect(await euros()).toEqual({ cash: '-12.00', 'bank-fees': '10.00', 'currency-exchange': '-2.00' });
});

test('a correction adds the conversion to a payment and its refund, and the next one keeps it', async () => {
  const paymentId = await pay();
  await firm.mutate('refundPayment', { paymentId, amount: usd('100'), externalId: 'back-1' });
  const page = await browser.open(firm, `/payments/${paymentId}`);
  await chooseAction(page, 'Correct this payment');
  await button(page, 'Add a bank fee or another currency').click();
  await inDialog(page, 'Arrived in').selectOption('EUR');
  await completeDialog(page, 'Correct payment', { 'Reached the account': '370', 'Left the account': '95' });
  await see(page, 'An earlier entry');

  await chooseAction(page, 'Correct this payment');
  await completeDialog(page, 'Correct payment', { 'Bank fee': '2' });
  expect(await euros()).toEqual({ cash: '275.00', 'bank-fees': '2.00', 'currency-exchange': '277.00' });
  expect((await firm.balances()).cash).toBeUndefined();
});

test('a correction to another currency asks what came back of a refund that failed at a cost', async () => {
  const paymentId = await pay();
  const { refund } = await firm.mutate('refundPayment', { paymentId, amount: usd('100'), externalId: 'back-1' });
  await firm.mutate('failRefund', { refundId: refund.id, fee: usd('3') });
  const page = await browser.open(firm, `/payments/${paymentId}`);
  await chooseAction(page, 'Correct this payment');
  await button(page, 'Add a bank fee or another currency').click();
  await inDialog(page, 'Arrived in').selectOption('EUR');
  await field(page.getByRole('group', { name: 'When it failed' }), 'Reached the account').fill('90');
  await page.getByRole('dialog').getByLabel('Reached the account').first().fill('370');
  await completeDialog(page, 'Correct payment', { 'Left the account': '95' });
  expect(await euros()).toEqual({ cash: '365.00', 'currency-exchange': '365.00' });
  expect((await firm.balances()).cash).toBeUndefined();
});

test("a credit note's refund says what left the account", async () => {
  await pay({ received: { amount: '370', currency: 'EUR' } });
  const page = await browser.open(firm, `/invoices/${invoiceId}`);
  await chooseAction(page, 'Issue a credit note');
  await inDialog(page, 'What was paid too much').selectOption({ index: 1 });
  await completeDialog(page, 'Issue credit note', { 'Refund reference': 'back-1', 'Left the account': '380' });
  expect(await euros()).toEqual({ cash: '-10.00', 'currency-exchange': '-10.00' });
});

test('a journal entry converts dollars into euros', async () => {
  const page = await browser.open(firm, '/ledger/journal/new');
  await field(page, 'Description').fill('Dollars sold');
  await page.getByLabel('It converts one currency into another').check();
  const [bought, sold] = [1, 2].map((row) => page.getByRole('group', { name: `Entry ${row}` })) as [Locator, Locator];
  for (const row of [bought, sold]) await field(row, 'Account').fill('cash');
  await field(bought, 'In').selectOption('EUR');
  await field(bought, 'Amount').fill('370');
  await field(sold, 'Amount').fill('400');
  await button(page, 'Post').click();
  await see(page, 'Journal entry posted');
  expect(await euros()).toEqual({ cash: '370.00', 'currency-exchange': '370.00' });
});
