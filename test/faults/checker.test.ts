// The checker must be able to fail: each test plants one fault in books that it has just passed.
import { useStripe } from '../stripe/stand-in/connect';
import { eventually } from '../support/eventually';
import type { Firm } from '../support/firm';
import { ALLOW_LOOPBACK } from '../support/receiver';
import { useWorld } from '../support/world';
import { checkBooks, checkEvents, countWorkLeft, noteEarlierHistory } from './checker';
import { Client } from './client';
import { History } from './history';
import { Subscriber, WebhookReceiver } from './listeners';
import { Network } from './network';
import { Random } from './random';
import { EVERY_STORY } from './stories';
import { newCustomer, payInAdvance } from './stories/billing';
import { connectStripe } from './stories/checkout';
import { CURRENCY, entries } from './stories/story';
import { capture, hold, newBuyer, readSellers, release, transfer } from './stories/wallets';

const stripe = useStripe();
const world = useWorld({ env: Object.assign(stripe.env, ALLOW_LOOPBACK), worker: true });
const receiver = new WebhookReceiver();
const sql = (text: string, values?: unknown[]) => world.sql(text, values);

let firm: Firm;
let history: History;
let network: Network;
let subscriber: Subscriber;
let client: Client;
let endpointUrl: string;
let customerId: string;
let paymentId: string;

beforeAll(() => receiver.start());
afterAll(() => receiver.close());

beforeEach(async () => {
  firm = await world.newFirm({ currency: CURRENCY });
  history = new History(firm.tenantId, firm.apiKey);
  network = new Network([firm.url]);
  subscriber = new Subscriber(history, network.urls, new Random('subscriber'));
  endpointUrl = await receiver.register(history, firm.url);
  await noteEarlierHistory(sql, history);
  await subscriber.start();
  client = new Client('client', network, history, new Random('client'));
  customerId = await newCustomer(client);
  await payInAdvance(client, customerId);
  paymentId = await payInAdvance(client, customerId, 500n);
  await passes();
});

afterEach(async () => {
  subscriber.close();
  await network.close();
});

async function passes() {
  await network.drain();
  await eventually(async () => expect(await countWorkLeft(sql, [history])).toBe(0));
  expect(await checkBooks(sql, history)).toEqual([]);
  await eventually(async () => expect(await checkEvents(sql, history)).toEqual([]));
}

/** As a superuser who has switched the triggers off. */
function erase(...rows: string[]) {
  const deletions = rows.map((which) => `DELETE FROM ${which} AND tenant_id = '${firm.tenantId}'`);
  return world.tamper(deletions.join('; '));
}

function tamper(table: string, change: string, where = 'true') {
  return world.tamper(`UPDATE ${table} SET ${change} WHERE ${where} AND tenant_id = '${firm.tenantId}'`);
}

test('it passes every story, and then catches a change to what each kind left behind', async () => {
  await connectStripe(history, stripe.standIn, firm.url);
  await Promise.all(EVERY_STORY.map((story) => story(client, customerId)));
  await passes();

  await tamper('exchange_rates', 'rate = 1000');
  await tamper('users', "status = 'ACTIVE'");
  await tamper('bank_lines', "status = 'IGNORED'");
  await tamper('customers', "external_id = 'again'", 'external_id IS NOT NULL');
  await tamper('invoices', `service_period = '{"from": "2020-01-13"}'`, "service_period ->> 'from' = '2020-01-06'");
  await tamper('ledger_entries', 'amount = 1', "account_code = 'stripe-clearing'");
  await tamper('ledger_entries', 'amount = 100', "account_code = 'service-charges'");
  await tamper('bank_rules', "name = 'Slip', deleted_at = NULL");
  await tamper('recurring_invoices', 'every = 2');
  await tamper('accounts', "name = 'Slip'", "code LIKE 'spare:%'");
  await tamper('customers', 'archived_at = now()', `id = '${customerId}'`);

  const problems = await checkBooks(sql, history);
  for (const record of [
    'rate EUR 2000-01-01 1000',
    'example.com WRITER ACTIVE',
    'IGNORED',
    'again',
    'from 2020-01-13',
    'stripe-clearing 1',
    'service-charges 100',
    'rule Slip',
    'every 2 [A-Z]+',
    'account .* Slip( archived)?',
    `${customerId} archived`,
  ])
    expect(problems).toContainEqual(expect.stringMatching(`^in the books but not acknowledged:.*${record}$`));
});

test('it catches a doubled payment', async () => {
  const amount = { amount: '500', currency: CURRENCY };
  const { payment } = await firm.mutate('recordPayment', { customerId, amount, externalId: 'again' });

  expect(await checkBooks(sql, history)).toEqual([
    `in the books but not acknowledged: ${payment.id}: cash 500, customer-credit -500`,
  ]);
});

test('it catches a lost acknowledged write', async () => {
  const last = ['payments', 'movements', 'ledger_entries'].map((table) => `${table} WHERE transaction_sequence = 2`);
  await erase(...last, 'ledger_transactions WHERE sequence = 2');

  expect(await checkBooks(sql, history)).toEqual([
    `acknowledged but lost: ${paymentId}: cash 500, customer-credit -500`,
  ]);
});

test('it catches a phantom webhook, even with the sequence of a real event', async () => {
  const event = { sequence: '3', type: 'payment.recorded', timestamp: new Date(0), data: { id: 'rolled-back' } };
  await fetch(endpointUrl, { method: 'POST', body: JSON.stringify(event) });

  expect(await checkEvents(sql, history)).toEqual(['phantom webhook: 3 payment.recorded rolled-back 0']);
});

test('it catches a webhook that was never accepted, and an event that the subscriber missed', async () => {
  const [event] = history.subscribed.splice(1, 1);
  history.webhooks.set(event!, false);

  expect(await checkEvents(sql, history)).toEqual([
    `undelivered webhook: ${event}`,
    `the subscriber got ${history.subscribed[1]} for ${event}`,
  ]);
});

test('it catches a gap', async () => {
  await erase('events WHERE sequence = 2');

  expect(await checkBooks(sql, history)).toEqual(['a gap in the event sequences']);
});

test('it catches a read of unbalanced books', async () => {
  await erase("ledger_entries WHERE transaction_sequence = 2 AND account_code = 'cash'");
  await client.readBalances();

  expect(await checkBooks(sql, history)).toContainEqual(expect.stringContaining('a read saw unbalanced books'));
});

test('it catches a key that gets a second answer', async () => {
  await erase("outcomes WHERE operation = 'createCustomer'");
  await client.repeatEarlierCalls();

  expect(await checkBooks(sql, history)).toContainEqual(
    expect.stringMatching(/^2 different answers to createCustomer/),
  );
});

describe('with a wallet of 1,000', () => {
  let buyer: string;
  let seller: string;

  beforeEach(async () => {
    ({ buyer, seller } = await newBuyer(client, 1_000n));
  });

  const payOut = (amount: bigint) => transfer(client, entries(buyer, 'cash', amount));
  const forgetLimits = () => tamper('accounts', 'no_overdraft = false');

  test('it catches an overdraft, even one that was made good', async () => {
    await forgetLimits();
    const payoutId = await payOut(1_001n);
    await payOut(-500n);

    expect(await checkBooks(sql, history)).toEqual([`overdrawn: ${buyer} stood at -1 after ${payoutId}`]);
  });

  test('it catches held funds that are paid out, or held again', async () => {
    const holdId = await hold(client, entries(buyer, seller, 600n));
    await payOut(400n);
    await forgetLimits();
    const payoutId = await payOut(1n);
    await release(client, holdId);
    await hold(client, entries(buyer, seller, 599n));
    const secondId = await hold(client, entries(buyer, seller, 1n));

    expect(await checkBooks(sql, history)).toEqual([
      `held funds were spent: ${buyer} had 599 with 600 held after ${payoutId}`,
      `held funds were spent: ${buyer} had 599 with 600 held after ${secondId}`,
    ]);
  });

  test('it catches a hold that is captured twice', async () => {
    const held = entries(buyer, seller, 300n);
    const holdId = await hold(client, held);
    await capture(client, holdId, held);
    await tamper('holds', "status = 'OPEN', closed_at = NULL, transaction_id = NULL");
    await capture(client, holdId, held);

    expect(await checkBooks(sql, history)).toEqual([
      `closed twice: ${holdId} was CAPTURED,CAPTURED to its callers and CAPTURED,CAPTURED in the events`,
    ]);
  });

  test('it catches a lost release, and one that came after the hold had lapsed', async () => {
    const holdId = await hold(client, entries(buyer, seller, 300n), new Date('2999-01-01'));
    await release(client, holdId);
    await tamper('holds', "status = 'OPEN', closed_at = NULL");
    await tamper('events', "occurred_at = '2999-01-01T00:00:00Z'", "type = 'hold.released'");

    expect(await checkBooks(sql, history)).toEqual([
      `closed after it had lapsed: ${holdId}`,
      `${holdId} is OPEN, but was [RELEASED] to its callers and [RELEASED] in the events`,
    ]);
  });

  test('it catches a refusal that a late copy overturns', async () => {
    await payOut(1_001n);
    await payOut(-1n);
    await network.drain();
    await erase("outcomes WHERE operation = 'postTransaction' AND refusal::text LIKE '%INSUFFICIENT_FUNDS%'");
    await client.repeatEarlierCalls();

    expect(await checkBooks(sql, history)).toContainEqual(
      expect.stringMatching(/^2 different answers to postTransaction .*: refused INSUFFICIENT_FUNDS,txn_/),
    );
  });

  test('it catches a read in which sub-accounts do not add up to their parent', async () => {
    await transfer(client, entries(buyer, seller, 300n));
    await tamper('ledger_entries', 'parent_running_total = -301', `account_code = '${seller}'`);
    await readSellers(client);

    expect(await checkBooks(sql, history)).toContainEqual(expect.stringContaining("the sellers' balance as 301"));
  });
});
