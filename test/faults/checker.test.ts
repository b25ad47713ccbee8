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
import { CURRENCY } from './stories/story';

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
  await eventually(async () => expect(await countWorkLeft(sql)).toBe(0));
  expect(await checkBooks(sql, history)).toEqual([]);
  await eventually(async () => expect(await checkEvents(sql, history)).toEqual([]));
}

/** As a superuser who has switched the triggers off. */
function erase(...rows: string[]) {
  const deletions = rows.map((which) => `DELETE FROM ${which} AND tenant_id = '${firm.tenantId}'`);
  return world.tamper(deletions.join('; '));
}

test('it passes every story when nothing is planted', async () => {
  await connectStripe(history, stripe.standIn, firm.url);
  await Promise.all(EVERY_STORY.map((story) => story(client, customerId)));
  await passes();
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
