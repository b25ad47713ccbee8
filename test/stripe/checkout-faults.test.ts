import { Agent, getGlobalDispatcher, setGlobalDispatcher } from 'undici';
import { holdOutbound, releaseOutbound } from '../../src/platform/jobs/outbound-hold';
import { eventually } from '../support/eventually';
import { openPage } from '../support/payment-page';
import { endSabotage, sabotage } from '../support/sabotage';
import { useWorld } from '../support/world';
import { invoiceToPay } from './checkout';
import { CREATE_SESSION, EXPIRE_SESSION, pay, READ_SESSION, sessionsOf } from './stand-in/checkout-sessions';
import { useStripe } from './stand-in/connect';
import { chargesOf } from './stand-in/payment-intents';

const MINUTE_MS = 60_000;
const UNAVAILABLE = { status: 503, errors: [{ message: expect.not.stringContaining('Stripe') }] };

let aheadMs = 0;
const clock = () => new Date(Date.now() + aheadMs);
const stripe = useStripe();
const world = useWorld({ env: stripe.env, clock });
afterEach(async () => {
  aheadMs = 0;
  await endSabotage(world);
});

test.each([
  ['is down', 'fail', []],
  ['hangs', 'hang', []],
  ['loses its reply', 'loseReply', ['open 10000']],
] as const)('when Stripe %s, the next click leads to the only session', async (_, fault, made) => {
  const { account, link, ...scene } = await invoiceToPay(world, stripe);
  const env = { ...stripe.env, QUITTANCE_STRIPE_TIMEOUT_SECONDS: fault === 'hang' ? '0.2' : '10' };
  const other = await world.startServer({ env });
  account.faults[fault](CREATE_SESSION);
  expect(await openPage(link, other).post('start')).toMatchObject(UNAVAILABLE);
  expect(scene.sessions()).toEqual(made);
  expect(await scene.checkouts()).toMatchObject([{ status: 'OPENING', problem: expect.stringContaining('Stripe') }]);

  account.faults.clear();
  await scene.press();
  expect(scene.sessions()).toEqual(['open 10000']);
  expect(await scene.checkouts()).toMatchObject([{ status: 'OPEN', problem: null }]);
  await other.close();
});

test("a click reaches Stripe if the undici package, loaded before Node's own, carries `fetch`'s requests", async () => {
  const scene = await invoiceToPay(world, stripe);
  const [usual, agent] = [getGlobalDispatcher(), new Agent()];
  setGlobalDispatcher(agent);
  await scene.press().finally(() => setGlobalDispatcher(usual));
  await agent.close();
  expect(scene.sessions()).toEqual(['open 10000']);
});

test('no transaction is open while Stripe is at work, and a second click does not wait for the first', async () => {
  const { account, ...scene } = await invoiceToPay(world, stripe);
  const slow = account.faults.delay(CREATE_SESSION);
  const first = scene.press();
  await slow.arrived;
  const open = "SELECT query FROM pg_stat_activity WHERE datname = current_database() AND state LIKE 'idle in%'";
  await eventually(async () => expect(await world.sql(open)).toEqual([]), 5_000);

  const session = await scene.press();
  await slow.release();
  expect(await first).toBe(session);
  expect(scene.sessions()).toEqual(['open 10000']);
});

test('a click waits while Stripe says that another request has its key', async () => {
  const { account, ...scene } = await invoiceToPay(world, stripe);
  account.faults.fail(CREATE_SESSION, 409, 2);
  await scene.press();
  expect(await scene.statuses()).toEqual(['OPEN']);
});

test('an answer that comes after the amount has changed is expired, and the visitor gets the new amount', async () => {
  const { account, ...scene } = await invoiceToPay(world, stripe);
  const slow = account.faults.delay(CREATE_SESSION);
  const pressed = scene.press();
  await slow.arrived;
  await scene.payByCheque('40');
  await slow.release();
  expect((await pressed).amount_total).toBe(6_000);
  expect(scene.sessions()).toEqual(['expired 10000', 'open 6000']);
});

test('an answer that comes after the session was paid does not offer it, or another', async () => {
  const { account, page, ...scene } = await invoiceToPay(world, stripe);
  const slow = account.faults.delay(CREATE_SESSION);
  const late = page.post('start');
  await slow.arrived;
  account.holdsEvents = true;
  await pay(account, (await scene.press()).id);
  await page.post('returned');
  await slow.release();
  expect(await late).toEqual({ status: 200 });
  expect(scene.sessions()).toEqual(['complete 10000']);
});

test('a session whose commit failed is found by a worker, and expired if it no longer fits', async () => {
  const { page, ...scene } = await invoiceToPay(world, stripe);
  await sabotage(world, 'stripe_checkouts', "NEW.status = 'OPEN'");
  expect(await page.post('start')).toMatchObject(UNAVAILABLE);
  await endSabotage(world);
  expect([scene.sessions(), await scene.statuses()]).toEqual([['open 10000'], ['OPENING']]);

  await scene.payByCheque('100');
  await scene.watch();
  expect([scene.sessions(), await scene.statuses()]).toEqual([['expired 10000'], ['EXPIRED']]);
});

test('no second session is made while the first cannot be expired, and a worker tries again', async () => {
  const { account, page, ...scene } = await invoiceToPay(world, stripe);
  await scene.press();
  await scene.payByCheque('40');
  account.faults.fail(EXPIRE_SESSION, 429);
  expect(await page.post('start')).toMatchObject(UNAVAILABLE);

  account.faults.clear();
  await scene.watch();
  expect(scene.sessions()).toEqual(['open 10000']);
  aheadMs = MINUTE_MS;
  await scene.watch();
  expect(scene.sessions()).toEqual(['expired 10000']);
});

test.each([
  ['40', { cash: '40.00', 'customer-credit': '40.00' }],
  ['100', { cash: '100.00', 'customer-credit': '100.00' }],
])('money that beats the expiry becomes credit, after a cheque for %s', async (cheque, balances) => {
  const { firm, account, ...scene } = await invoiceToPay(world, stripe);
  const session = await scene.press();
  await scene.payByCheque(cheque);
  const slow = account.faults.delay(EXPIRE_SESSION, 'before');
  const watching = scene.watch();
  await slow.arrived;
  await pay(account, session.id);
  await eventually(async () => expect(await firm.list('payments')).toHaveLength(2));
  await slow.release();
  await watching;
  expect(await scene.statuses()).toEqual(['PAID']);
  expect(await firm.balances()).toEqual({ revenue: '100.00', 'stripe-clearing': '100.00', ...balances });
});

test('a failure that Stripe keeps for its key is left behind', async () => {
  const { account, ...scene } = await invoiceToPay(world, stripe);
  const body = { error: { type: 'api_error', message: 'An unknown error occurred.' } };
  account.faults.add(CREATE_SESSION, 1, () => ({ status: 500, body }));
  account.faults.add(CREATE_SESSION, 1, () => ({ status: 500, body, headers: { 'idempotent-replayed': 'true' } }));
  await scene.press();
  expect(await scene.statuses()).toEqual(['ABANDONED', 'OPEN']);
  const [first, again, next] = account.calls.map(({ idempotencyKey }) => idempotencyKey);
  expect([again === first, next === first]).toEqual([true, false]);
});

test('a request that Stripe refuses is explained to admins only, and made again after a minute', async () => {
  const { account, page, ...scene } = await invoiceToPay(world, stripe);
  account.faults.fail(CREATE_SESSION, 400, 1);
  expect([await page.post('start'), await page.post('start')]).toMatchObject([UNAVAILABLE, UNAVAILABLE]);
  expect(await scene.checkouts()).toMatchObject([{ status: 'REFUSED', problem: expect.stringContaining('told to') }]);
  aheadMs = MINUTE_MS;
  await scene.press();
});

test('after a day, when Stripe has forgotten the key, there is still one session that can be paid', async () => {
  const { account, page, ...scene } = await invoiceToPay(world, stripe);
  account.faults.loseReply(CREATE_SESSION);
  await page.post('start');
  account.faults.clear();
  for (const days of [1, 2]) {
    aheadMs = days * 24 * 60 * MINUTE_MS;
    await scene.press();
    expect(scene.sessions()).toEqual([...Array(days).fill('expired 10000'), 'open 10000']);
  }
});

test('without its events, a paid session stays confirming and books nothing, until an admin records it', async () => {
  const { firm, account, invoice, page, ...scene } = await invoiceToPay(world, stripe);
  account.holdsEvents = true;
  await pay(account, (await scene.press()).id);
  aheadMs = 60 * MINUTE_MS;
  await scene.watch();
  expect(await page.view()).toMatchObject({ state: 'confirming' });
  expect(await firm.list('payments')).toEqual([]);

  const externalId = chargesOf(account)[0]!.id;
  await firm.mutate('settleInvoice', { invoiceId: invoice.id, externalId, accountCode: 'stripe-clearing' });
  await scene.watch();
  expect(await scene.statuses()).toEqual(['PAID']);
});

test("a revoked key takes the button away, and another account's key starts afresh", async () => {
  const { firm, account, page, ...scene } = await invoiceToPay(world, stripe);
  await scene.press();
  account.rollApiKey();
  expect(await page.post('start')).toMatchObject(UNAVAILABLE);
  expect(await page.view()).toMatchObject({ state: 'due', canPayOnline: false });

  const next = await stripe.connect(firm, clock);
  expect((await page.post('start')).url).toBe(sessionsOf(next, 'open')[0]!.url);
  expect(await scene.statuses()).toEqual(['EXPIRED', 'OPEN']);
});

test("another account's key does not bring the button back while a debit may still be on its way", async () => {
  const { firm, account, page, ...scene } = await invoiceToPay(world, stripe);
  await pay(account, (await scene.press()).id, 'debit');
  await scene.watch();
  await stripe.connect(firm, clock);
  aheadMs = 60 * MINUTE_MS;
  await scene.watch();
  expect(await page.view()).toMatchObject({ state: 'confirming' });

  aheadMs = 30 * 24 * 60 * MINUTE_MS;
  await scene.watch();
  expect(await scene.statuses()).toEqual(['EXPIRED']);
});

test('restored books offer no button while they are held, and then find the session that they never knew', async () => {
  const { firm, account, page, ...scene } = await invoiceToPay(world, stripe);
  account.holdsEvents = true;
  await pay(account, (await scene.press()).id);
  await world.tamper('DELETE FROM stripe_checkouts WHERE tenant_id = $1', [firm.tenantId]);
  const { database } = world.server.services;
  await holdOutbound(database);
  const [view, reply] = [await page.view(), await page.post('start')];
  await releaseOutbound(database);
  expect([view.canPayOnline, reply, await scene.statuses()]).toEqual([false, { status: 200 }, []]);

  expect(await page.post('start')).toEqual({ status: 200 });
  expect(account.calls.at(-1)!.route).toBe(READ_SESSION);
  expect([scene.sessions(), await scene.statuses()]).toEqual([['complete 10000'], ['CONFIRMING']]);
});
