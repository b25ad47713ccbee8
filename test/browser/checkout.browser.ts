import type { Page } from 'playwright-core';
import { MailServer } from '../email/mail-server';
import { invoiceToPay } from '../stripe/checkout';
import { CREATE_SESSION, sessionsOf } from '../stripe/stand-in/checkout-sessions';
import { useStripe } from '../stripe/stand-in/connect';
import { chargesOf } from '../stripe/stand-in/payment-intents';
import { eventually } from '../support/eventually';
import { useWorld } from '../support/world';
import {
  button,
  chooseAction,
  completeDialog,
  field,
  link,
  PHONE,
  problemOf,
  see,
  sendDialog,
  seriousViolations,
  useBrowser,
} from './browser';

const stripe = useStripe();
const world = useWorld({ env: stripe.env });
const smtp = new MailServer();
const browser = useBrowser();

// The worker is apart, since only a server that is running has an address to put in emails.
beforeAll(async () => {
  const env = { ...stripe.env, ...(await smtp.start()), QUITTANCE_PUBLIC_URL: world.server.url };
  await world.startServer({ env, worker: true });
});
afterAll(() => smtp.stop());
beforeEach(() => browser.tolerate(new RegExp(`another origin: ${stripe.standIn.url}/`)));

const payButton = (page: Page) => button(page, /^Pay /);

test("from the email's link, a double click on Pay with the network cut makes one charge and one payment", async () => {
  const { firm, account } = await stripe.newFirm(world);
  await firm.invoice({ customerId: (await firm.customer({ email: 'ap@customer.example' })).id });
  const address = await eventually(() => /http\S+#\S+/.exec(smtp.to('ap@customer.example')[0]!.text!)![0]);
  const page = await browser.visit(world.server, address, { viewport: PHONE });
  const context = page.context();
  const toStripe: Promise<string>[] = [];
  context.on('request', (request) => {
    if (!request.url().startsWith(stripe.standIn.url)) return;
    toStripe.push(request.allHeaders().then((headers) => request.url() + JSON.stringify(headers)));
  });

  // The request gets through and Stripe makes the session, but the reply is lost with the network.
  browser.tolerate(/ERR_INTERNET_DISCONNECTED/);
  await page.route(
    '**/api/start',
    async (route) => {
      await route.fetch();
      await context.setOffline(true);
      await route.abort('internetdisconnected');
    },
    { times: 1 },
  );
  let failures = 0;
  page.on('requestfailed', (request) => request.url().endsWith('/start') && failures++);
  await payButton(page).dblclick();
  await eventually(() => expect(failures).toBeGreaterThan(1));
  expect(sessionsOf(account)).toHaveLength(1);
  await context.setOffline(false);
  await see(page, '10000 usd');

  const otherTab = await context.newPage();
  await otherTab.goto(address);
  await payButton(otherTab).click();
  await see(otherTab, '10000 usd');
  expect(otherTab.url()).toBe(page.url());

  account.holdsEvents = true;
  await button(page, 'Pay by card').click();
  await button(otherTab, 'Pay by card').click();
  for (const tab of [page, otherTab]) {
    await see(tab, 'Confirming your payment');
    expect(await payButton(tab).count()).toBe(0);
  }
  expect(await firm.list('payments')).toEqual([]);

  await account.deliverEvents();
  for (const tab of [page, otherTab]) await see(tab, 'Nothing is left to pay');
  await button(page, /^Receipt/).waitFor();
  expect([sessionsOf(account).length, chargesOf(account).length]).toEqual([1, 1]);
  expect(await firm.list('payments', 'externalId')).toEqual([{ externalId: chargesOf(account)[0]!.id }]);
  expect(await firm.balances()).toEqual({ revenue: '100.00', 'stripe-clearing': '100.00' });

  const told = JSON.stringify([await Promise.all(toStripe), account.calls]);
  expect(told).toContain('user-agent');
  expect(told).not.toContain(address.slice(-32));
});

test('a customer who turns back from Checkout is asked for what is due by then', async () => {
  const scene = await invoiceToPay(world, stripe);
  const page = await browser.visit(world.server, scene.link);
  await payButton(page).click();
  await see(page, '10000 usd');
  await scene.payByCheque('40');
  await scene.reaches('EXPIRED');
  await link(page, 'Back').click();
  await button(page, 'Pay USD 60.00').click();
  await see(page, '6000 usd');
  expect(scene.sessions()).toEqual(['expired 10000', 'open 6000']);
});

test('an admin enters the API key, sees why a checkout failed, and replaces and removes the key', async () => {
  const { firm, account, page: customer } = await invoiceToPay(world, stripe);
  const page = await browser.open(firm, '/developers/stripe');
  await see(page, 'No checkouts yet');
  await chooseAction(page, 'Remove API key');
  await completeDialog(page, 'Remove');
  await see(page, 'None, so your customers have no Pay button');
  expect(await customer.view()).toMatchObject({ canPayOnline: false });

  await button(page, 'Change connection').click();
  await sendDialog(page, 'Save', { 'API key': 'pk_test_123' });
  expect(await problemOf(page, field(page, 'API key'))).toContain('not the publishable one');
  await completeDialog(page, 'Save', { 'API key': 'rk_test_revoked' });
  await see(page, /^Saved$/);
  await customer.post('start');
  await see(page, 'Stripe has refused the API key');

  await button(page, 'Change connection').click();
  await completeDialog(page, 'Save', { 'API key': account.apiKey });
  await see(page, /^Saved$/);
  account.faults.fail(CREATE_SESSION, 400);
  await customer.post('start');
  await see(page.getByRole('group', { name: 'Checkouts' }), /Refused Stripe answered 400/);
  expect(await seriousViolations(page)).toEqual([]);
  expect(await page.evaluate('JSON.stringify([localStorage, sessionStorage])')).not.toContain(account.apiKey);
});
