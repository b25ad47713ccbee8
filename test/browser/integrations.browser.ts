import { connectStripe, Intent } from '../stripe/account';
import { eventually } from '../support/eventually';
import { ALLOW_LOOPBACK, useReceivers } from '../support/receiver';
import { useWorld } from '../support/world';
import { deliveries } from '../webhooks/support';
import { button, chooseAction, completeDialog, field, see, sendDialog, useBrowser } from './browser';

const world = useWorld({ env: { ...ALLOW_LOOPBACK, QUITTANCE_WEBHOOK_RETRY_SECONDS: '0' }, worker: true });
const startReceiver = useReceivers();
const browser = useBrowser();

test('an endpoint is added, and its dead letter is replayed', async () => {
  const firm = await world.newFirm();
  const receiver = await startReceiver(() => 500);
  const page = await browser.open(firm, '/developers/webhooks');
  await button(page, 'New endpoint').click();
  await field(page, 'Send every type of event').uncheck();
  await field(page, 'customer.created').check();
  await sendDialog(page, 'Add endpoint', { URL: receiver.url });
  expect(await field(page, 'Secret').inputValue()).toMatch(/^whsec_/);
  await button(page, 'Done').click();

  await firm.draft();
  await deliveries(firm, 'DEAD_LETTER', 1);
  await button(page, 'Dead letter').click();
  await page.getByRole('link', { name: 'customer.created' }).click();
  await see(page.getByRole('group', { name: 'Attempts' }), '500');
  receiver.answer = () => 204;
  await button(page, 'Replay').click();
  await completeDialog(page, 'Send again');
  await see(page, /^Delivered$/);
  expect(receiver.requests.map(({ event }) => event.type)).toEqual(Array(3).fill('customer.created'));

  await page.goto('/developers/webhooks');
  const menu = `Actions for ${receiver.url}`;
  await chooseAction(page, 'Edit or pause', menu);
  await field(page, 'Enabled').uncheck();
  await completeDialog(page, 'Save');
  await see(page, /^Paused$/);
  await chooseAction(page, 'Delete', menu);
  await completeDialog(page, 'Delete');
  await see(page, 'No endpoints yet');
});

test('a Stripe payment that names no invoice is assigned to one', async () => {
  const { firm, stripe } = await connectStripe(world);
  const invoice = await firm.invoice();
  await stripe.send(new Intent().succeeded());
  const page = await browser.open(firm, '/developers/stripe');
  await button(page, /^Actions for pi_/).click();
  await page.getByRole('menuitem', { name: 'Assign' }).click();
  await field(page, 'Invoice').fill('INV');
  await page.getByRole('option', { name: 'INV-000001' }).click();
  await completeDialog(page, 'Book payment');
  await see(page, 'Nothing needs attention');
  expect((await firm.read('Invoice', invoice.id)).status).toBe('PAID');
});

test('GraphiQL runs its walk-through to one payment', async () => {
  const firm = await world.newFirm();
  const page = await browser.visit(firm, '/graphiql');
  await field(page, 'API key').fill(firm.apiKey);
  const steps = page.getByRole('navigation', { name: 'Walk-through' });
  for (const title of [
    'Create a customer',
    'Draft an invoice',
    'Send it',
    'Settle it',
    'Settle it again',
    'See one payment',
  ]) {
    await button(steps, new RegExp(`^\\d\\. ${title}$`)).click();
    await button(steps, `✓ ${title}`).waitFor();
  }
  expect(await firm.list('payments')).toHaveLength(1);
  expect(await firm.list('invoices', 'status')).toEqual([{ status: 'PAID' }]);
});

test('GraphiQL follows a subscription', async () => {
  const firm = await world.newFirm();
  const page = await browser.visit(firm, '/graphiql');
  await field(page, 'API key').fill(firm.apiKey);
  await page.locator('.key-field[data-state=accepted]').waitFor();
  await page.locator('.graphiql-query-editor .monaco-editor').click();
  await page.keyboard.press('ControlOrMeta+A');
  await page.keyboard.insertText('subscription { events { node { type } } }');
  await page.keyboard.press('ControlOrMeta+Enter');

  // It hears only of events that follow its start.
  await eventually(async () => {
    await firm.customer();
    expect(await page.locator('.result-window').innerText()).toContain('customer.created');
  });
});
