import { watchCheckouts } from '../../src/features/stripe/checkout/jobs';
import { verifyBooks } from '../../src/platform/verify/verify';
import { eventually } from '../support/eventually';
import { usd } from '../support/firm';
import { openPage } from '../support/payment-page';
import { useWorld } from '../support/world';
import { invoiceToPay } from './checkout';
import { CREATE_SESSION, endDebit, pay, sessionsOf } from './stand-in/checkout-sessions';
import { useStripe } from './stand-in/connect';
import { chargesOf } from './stand-in/payment-intents';

const stripe = useStripe();
const world = useWorld({ env: stripe.env, worker: [watchCheckouts] });

test('clicks on two servers lead to one session, and only its signed event books the payment', async () => {
  const { firm, account, invoice, link, page, ...scene } = await invoiceToPay(world, stripe);
  const other = await world.startServer({ env: stripe.env });
  expect(await page.view()).toMatchObject({ state: 'due', canPayOnline: true });

  const tabs = [page, openPage(link, other)];
  const [session, ...rest] = await Promise.all([...tabs, ...tabs, ...tabs].map((tab) => scene.press(tab)));
  expect(rest).toEqual(Array(5).fill(session));
  expect(scene.sessions()).toEqual(['open 10000']);
  expect(JSON.stringify(account.calls)).not.toContain(page.token.slice(-32));

  await page.post('returned');
  expect(await page.view()).toMatchObject({ state: 'due', canPayOnline: true });

  account.holdsEvents = true;
  await pay(account, session!.id);
  // The other tab does not know yet.
  expect(await tabs[1]!.post('start')).toEqual({ status: 200 });
  expect(await page.view()).toMatchObject({ state: 'confirming', canPayOnline: false });
  expect(scene.sessions()).toEqual(['complete 10000']);
  expect(await firm.list('payments')).toEqual([]);

  await account.deliverEvents();
  await scene.reaches('PAID');
  expect(await page.view()).toMatchObject({ state: 'paid' });
  expect(await page.post('start')).toEqual({ status: 200 });
  expect(await firm.list('payments', 'externalId')).toEqual([{ externalId: chargesOf(account)[0]!.id }]);
  expect(await firm.balances()).toEqual({ revenue: '100.00', 'stripe-clearing': '100.00' });
  expect(chargesOf(account)[0]!.metadata.invoice_id).toBe(invoice.id);

  const events = (await firm.list('events', 'type data')).filter(({ type }) => type.startsWith('stripe_checkout'));
  expect(events.map(({ type }) => type.split('.')[1])).toEqual(['opened', 'confirming', 'paid']);
  expect(events[0].data).toMatchObject({ invoiceId: invoice.id, sessionId: session!.id, amount: usd('100.00') });
  await other.close();
});

test('clicks, workers and part payments in any order never leave two sessions open', async () => {
  const { account, link, page, ...scene } = await invoiceToPay(world, stripe);
  const other = await world.startServer({ env: stripe.env, worker: [watchCheckouts] });
  const tabs = [page, openPage(link, other)];
  const openCounts = new Set<number>();
  account.faults.add(CREATE_SESSION, Infinity, (work) => {
    const answer = work();
    openCounts.add(sessionsOf(account, 'open').length);
    return answer;
  });

  for (let round = 0; round < 10; round++) {
    const clickTwice = (tab: typeof page) => tab.post('start').then(() => tab.post('start'));
    await Promise.all([...tabs.map(clickTwice), scene.payByCheque('1'), scene.watch()]);
  }
  expect(Math.max(...openCounts)).toBe(1);
  await scene.press();
  expect(scene.sessions().filter((session) => !session.startsWith('expired'))).toEqual(['open 9000']);
  await other.close();
});

test('a session is expired when the amount due changes, the link is replaced or the invoice is cancelled', async () => {
  const { firm, invoice, page, ...scene } = await invoiceToPay(world, stripe);
  const invoiceId = invoice.id;
  await scene.press();
  const { payment } = await scene.payByCheque('40');
  await scene.reaches('EXPIRED');
  await scene.press();
  await firm.mutate('reversePayment', { paymentId: payment.id, reason: 'It bounced' });
  await scene.reaches('EXPIRED', 'EXPIRED');

  await scene.press();
  const replaced = await firm.mutate('replacePaymentPageUrl', { invoiceId }, { select: 'invoice { paymentPageUrl }' });
  await scene.reaches('EXPIRED', 'EXPIRED', 'EXPIRED');
  expect(await page.post('start')).toMatchObject({ status: 403 });

  await scene.press(openPage(replaced.invoice.paymentPageUrl));
  await firm.mutate('cancelInvoice', { invoiceId });
  await scene.reaches('EXPIRED', 'EXPIRED', 'EXPIRED', 'EXPIRED');
  expect(scene.sessions()).toEqual(['expired 10000', 'expired 6000', 'expired 10000', 'expired 10000']);
});

test('a write-off leaves the session open, and a refund lets the customer pay again', async () => {
  const { firm, account, invoice, ...scene } = await invoiceToPay(world, stripe);
  const session = await scene.press();
  await firm.mutate('writeOffInvoice', { invoiceId: invoice.id, reason: 'No answer' });
  expect(await scene.press()).toBe(session);
  await pay(account, session.id);
  await scene.reaches('PAID');
  expect(await firm.balances()).toEqual({ revenue: '100.00', 'stripe-clearing': '100.00' });

  const [{ id: paymentId }] = await firm.list('payments');
  await firm.mutate('refundPayment', { paymentId, amount: usd('30'), externalId: 'back' });
  await scene.press();
  expect(scene.sessions()).toEqual(['complete 10000', 'open 3000']);
});

test('a bank debit stays confirming until it fails, which lets the customer pay again, or succeeds', async () => {
  const { firm, account, page, ...scene } = await invoiceToPay(world, stripe);
  const first = await scene.press();
  await pay(account, first.id, 'debit');
  await scene.reaches('CONFIRMING');
  expect(await page.post('start')).toEqual({ status: 200 });
  expect(await page.view()).toMatchObject({ state: 'confirming' });

  await endDebit(account, first.id, 'failed');
  await scene.reaches('FAILED');
  expect(await page.view()).toMatchObject({ state: 'due', canPayOnline: true });
  expect(await firm.list('payments')).toEqual([]);

  const second = await scene.press();
  await pay(account, second.id, 'debit');
  await scene.reaches('FAILED', 'CONFIRMING');
  await endDebit(account, second.id, 'succeeded');
  await scene.reaches('FAILED', 'PAID');
  expect(await firm.balances()).toEqual({ revenue: '100.00', 'stripe-clearing': '100.00' });
});

test("amounts go in Stripe's units, and one that Stripe cannot charge exactly gets no button", async () => {
  const { firm, account, ...scene } = await invoiceToPay(world, stripe);
  const pageFor = async (currency: string, unitPrice: string) =>
    openPage(
      (await firm.read('Invoice', (await firm.invoice({ currency, unitPrice })).id, 'paymentPageUrl')).paymentPageUrl,
    );

  for (const [currency, price, units] of [
    ['USD', '0.50', 50],
    ['JPY', '500', 500],
    ['ISK', '500', 50_000],
    ['HUF', '1000.45', 100_045],
    ['MGA', '5000.00', 5_000],
    ['KWD', '5.120', 5_120],
  ] as const) {
    const page = await pageFor(currency, price);
    const session = await scene.press(page);
    expect([session.currency, session.amount_total]).toEqual([currency.toLowerCase(), units]);
    await pay(account, session.id);
    await eventually(async () => expect(await page.view()).toMatchObject({ state: 'paid' }));
    expect(await firm.balances({ currency })).toMatchObject({ 'stripe-clearing': price });
  }

  for (const [currency, price] of [
    ['USD', '0.49'],
    ['KWD', '5.124'],
    ['MGA', '5000.20'],
    ['UGX', '5000'],
  ] as const) {
    const page = await pageFor(currency, price);
    expect(await page.view()).toMatchObject({ state: 'due', canPayOnline: false });
    expect(await page.post('start')).toEqual({ status: 200 });
  }
});

test('an amount that Stripe refuses is not asked for again, until it changes', async () => {
  const { account, page, ...scene } = await invoiceToPay(world, stripe, { unitPrice: '1000000.00' });
  expect([await page.post('start'), await page.post('start')]).toEqual([{ status: 200 }, { status: 200 }]);
  expect(account.calls).toHaveLength(1);
  expect(await page.view()).toMatchObject({ canPayOnline: false });
  expect(await scene.checkouts()).toMatchObject([
    { status: 'REFUSED', problem: expect.stringContaining('no more than') },
  ]);

  await scene.payByCheque('1');
  expect((await scene.press()).amount_total).toBe(99_999_900);
});

test("Checkout speaks the customer's language, and is told nothing else about them", async () => {
  const { firm, account, ...scene } = await invoiceToPay(world, stripe);
  for (const [language, locale, word] of [
    ['de-CH', 'de', 'Rechnung'],
    ['fr-CA', 'fr-CA', 'Facture'],
    ['en-US', 'en', 'Invoice'],
  ]) {
    const customer = await firm.customer({ language, name: 'Private Person', email: 'private@example.com' });
    const { id, number } = await firm.invoice({ customerId: customer.id });
    await scene.press(openPage((await firm.read('Invoice', id, 'paymentPageUrl')).paymentPageUrl));
    expect(account.calls.findLast(({ route }) => route === CREATE_SESSION)!.params).toMatchObject({
      locale,
      line_items: { 0: { price_data: { product_data: { name: `${word} ${number}` } } } },
    });
  }
  expect(JSON.stringify(account.calls)).not.toMatch(/private/i);
});

test('verify finds a checkout that disagrees with its invoice or with the books', async () => {
  const { firm, account, ...scene } = await invoiceToPay(world, stripe);
  const first = await scene.press();
  await pay(account, first.id, 'debit');
  await endDebit(account, first.id, 'failed');
  await pay(account, (await scene.press()).id);
  await scene.reaches('FAILED', 'PAID');
  const [{ id }] = await scene.checkouts();
  const problems = async () => (await verifyBooks(world.server.services.database, firm.tenantId)).problems;
  expect(await problems()).toEqual([]);

  await expect(
    world.sql("UPDATE stripe_checkouts SET status = 'OPEN' WHERE tenant_id = $1", [firm.tenantId]),
  ).rejects.toThrow('stripe_checkouts_under_way');
  for (const [column, wrong, sound, words] of [
    ['status', 'PAID', 'FAILED', 'neither a payment nor an event'],
    ['status', 'OPEN', 'FAILED', 'has a later one'],
    ['currency', 'EUR', 'USD', 'currency is EUR'],
    ['amount', 10_001, 10_000, 'more than'],
    ['ordinal', 3, 1, 'ordinal is 3'],
  ] as const) {
    const set = (value: unknown) =>
      world.tamper(`UPDATE stripe_checkouts SET ${column} = $1 WHERE id = $2`, [value, id]);
    await set(wrong);
    expect(await problems()).toEqual([
      { check: 'stripe checkouts', record: id, message: expect.stringContaining(words) },
    ]);
    await set(sound);
  }
});
