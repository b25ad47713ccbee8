import type { Page } from 'playwright-core';
import { retryStripeEvents } from '../../src/features/stripe/jobs';
import { Account, connectStripe, Intent, SECRET } from '../stripe/account';
import { useWorld } from '../support/world';
import { button, chooseAction, completeDialog, field, problemOf, see, sendDialog, useBrowser } from './browser';

const world = useWorld({ worker: [retryStripeEvents] });
const browser = useBrowser();
const PAID = { revenue: '100.00', 'stripe-clearing': '100.00' };

function rowsOf(page: Page, stripeId: string) {
  return page.getByRole('row').filter({ has: page.locator('code', { hasText: stripeId }) });
}

test('Stripe is connected, and a new secret keeps the mode', async () => {
  const firm = await world.newFirm();
  const page = await browser.open(firm, '/developers/stripe');
  await see(page, 'Not connected');
  const stripe = new Account(firm, await page.locator('code', { hasText: '/stripe/' }).innerText());
  const liveEvent = () => ({ ...new Intent().succeeded(), livemode: true });

  await button(page, 'Connect Stripe').click();
  await field(page, 'Mode').selectOption('Live mode');
  await sendDialog(page, 'Save', { 'Signing secret': 'sk_live_123' });
  expect(await problemOf(page, field(page, 'Signing secret'))).toContain('not an API key');
  await completeDialog(page, 'Save', { 'Signing secret': SECRET });
  await see(page, /^Live mode$/);
  expect((await stripe.post(liveEvent())).status).toBe(200);
  await see(page, 'The payment names no invoice');

  await button(page, 'Change connection').click();
  await completeDialog(page, 'Save', { 'Signing secret': 'whsec_rolled' });
  expect((await stripe.post(liveEvent(), { secret: 'whsec_rolled' })).status).toBe(200);
});

test('a payment with two events is one row, which is dismissed and brought back, and so is its refund', async () => {
  const { firm, stripe } = await connectStripe(world);
  const intent = new Intent();
  const refund = intent.refund(3_000);
  await stripe.send(intent.succeeded(), intent.session({ client_reference_id: 'order-7' }));
  await stripe.send(refund.created, refund.succeeded);
  const page = await browser.open(firm, '/developers/stripe');
  await see(page, 'order-7');

  for (const id of [intent.id, refund.id]) {
    expect(await rowsOf(page, id).count()).toBe(1);
    await chooseAction(page, 'Dismiss', `Actions for ${id}`);
    await see(page.getByRole('dialog'), id);
    await completeDialog(page, 'Dismiss', { Reason: 'A shop sale' });
    await rowsOf(page, id).waitFor({ state: 'detached' });
  }
  await firm.invoice({ externalId: 'order-7' });

  await button(page, 'Dismissed').click();
  for (const id of [intent.id, refund.id]) {
    await see(rowsOf(page, id), 'Dismissed: A shop sale');
    await chooseAction(page, 'Bring back', `Actions for ${id}`);
    await completeDialog(page, 'Bring back');
  }
  await see(page, 'Nothing is dismissed');
  expect(await firm.balances()).toEqual({ ...PAID, 'stripe-clearing': '70.00', 'accounts-receivable': '30.00' });
});

test.each([
  ['Same money: link it', 'Link', PAID],
  ['More money: book it', 'Book', { ...PAID, 'stripe-clearing': '200.00', 'customer-credit': '100.00' }],
])('a possible duplicate is settled by "%s"', async (action, submit, balances) => {
  const { firm, stripe } = await connectStripe(world);
  const invoice = await firm.invoice();
  await firm.mutate('settleInvoice', { invoiceId: invoice.id, accountCode: 'stripe-clearing' });
  const intent = new Intent();
  await stripe.send(intent.succeeded(invoice.id));
  const page = await browser.open(firm, '/developers/stripe');
  await see(page, `A payment of invoice ${invoice.number}`);
  await chooseAction(page, action, `Actions for ${intent.id}`);
  await completeDialog(page, submit);
  await see(page, 'Nothing needs attention');
  expect(await firm.balances()).toEqual(balances);
});

test('a payment that was reversed is marked, and is assigned again', async () => {
  const { firm, stripe } = await connectStripe(world);
  const [wrong, right] = [await firm.invoice(), await firm.invoice()];
  const intent = new Intent();
  await stripe.send(intent.succeeded(wrong.id));
  await firm.mutate('reversePayment', { paymentId: (await stripe.payments())[0].id, reason: 'Wrong invoice' });
  const page = await browser.open(firm, '/developers/stripe?view=all');
  await see(page, 'Booked, then reversed');
  await chooseAction(page, 'Assign', `Actions for ${intent.id}`);
  await field(page, 'Invoice').fill(right.number);
  await page.getByRole('option', { name: right.number }).click();
  await completeDialog(page, 'Book payment');
  await see(page, /^Booked$/);
  expect((await firm.read('Invoice', right.id)).status).toBe('PAID');
});
