import type { Page, Route } from 'playwright-core';
import { withNewKey } from '../access/keys';
import { eventually } from '../support/eventually';
import type { Firm } from '../support/firm';
import { useWorld } from '../support/world';
import { button, chooseAction, field, problemOf, see, sendDialog, signIn, useBrowser } from './browser';

const world = useWorld();
const browser = useBrowser();

const REPLAY = 'This answer is a replay';
const CHECKING = 'Checking whether this went through';

async function invoicePage() {
  const firm = await world.newFirm();
  const invoice = await firm.invoice();
  return { firm, invoice, page: await browser.open(firm, `/invoices/${invoice.id}`) };
}

/** Records each mutation's variables. While `fault` is set, it decides what becomes of the request. */
async function watchMutations(page: Page, fault?: (route: Route) => unknown) {
  browser.tolerate(/Failed to load resource/);
  const network = { sent: [] as { key: string; input: object }[], fault };
  await page.route('/graphql', (route) => {
    const { query, variables } = route.request().postDataJSON();
    if (!query.startsWith('mutation')) return route.continue();
    network.sent.push(variables);
    return network.fault ? network.fault(route) : route.continue();
  });
  return network;
}

async function dropReply(route: Route) {
  await route.fetch();
  await route.abort('connectionreset');
}

function failWith(status: number, code: string, retryable: boolean) {
  const json = { errors: [{ message: `The server said ${code}.`, extensions: { code, retryable } }] };
  return (route: Route) => route.fulfill({ status, json, headers: { 'retry-after': '1' } });
}

async function expectOnePayment(firm: Firm, sent: object[]) {
  expect(await firm.list('payments')).toHaveLength(1);
  expect(new Set(sent.map((variables) => JSON.stringify(variables))).size).toBe(1);
}

test('a double click sends one request and leaves one payment', async () => {
  const { firm, page } = await invoicePage();
  const { sent } = await watchMutations(page);
  await button(page, 'Pay $100.00').dblclick();
  await see(page, 'The payment is in the books.');
  expect(sent).toHaveLength(1);
  await expectOnePayment(firm, sent);
});

test('after a dropped reply the form is locked and checking, and then says that the answer was a replay', async () => {
  const { firm, page } = await invoicePage();
  const network = await watchMutations(page, dropReply);
  await button(page, 'Pay $100.00').click();
  await see(page, CHECKING);
  expect(await field(page, 'Bank reference').isDisabled()).toBe(true);
  await button(page, 'Checking…').click({ force: true });

  network.fault = undefined;
  await see(page, REPLAY);
  expect(network.sent.length).toBeGreaterThan(1);
  await expectOnePayment(firm, network.sent);
});

test.each([
  ['a request that never arrived', (route: Route) => route.abort('internetdisconnected')],
  ['a 429', failWith(429, 'RATE_LIMITED', true)],
  ["a proxy's error page", (route: Route) => route.fulfill({ status: 502, body: '<h1>Bad gateway</h1>' })],
])('the same request is sent again after %s', async (_name, fault) => {
  const { firm, page } = await invoicePage();
  const network = await watchMutations(page, fault);
  await button(page, 'Pay $100.00').click();
  await see(page, CHECKING);
  network.fault = undefined;
  await see(page, 'The payment is in the books.');
  await expectOnePayment(firm, network.sent);
});

test('a reply that never comes is timed out and asked for again', async () => {
  const { firm, page } = await invoicePage();
  const network = await watchMutations(page, (route) => route.fetch());
  await button(page, 'Pay $100.00').click();
  await see(page, CHECKING);
  network.fault = undefined;
  await see(page, REPLAY);
  await expectOnePayment(firm, network.sent);
});

test('the key and the input outlive a reload, even once the invoice shows as paid', async () => {
  const { firm, page } = await invoicePage();
  const network = await watchMutations(page, dropReply);
  await field(page, 'Bank reference').fill('wire 17');
  await button(page, 'Pay $100.00').click();
  await see(page, CHECKING);

  await page.reload();
  await see(page, CHECKING);
  await see(page, /^Paid$/);
  expect(await field(page, 'Bank reference').inputValue()).toBe('wire 17');
  network.fault = undefined;
  await see(page, 'The server replayed its answer');
  await expectOnePayment(firm, network.sent);
});

test('a dialog comes back after a reload, and its answer follows to another page', async () => {
  const { firm, page } = await invoicePage();
  const network = await watchMutations(page, dropReply);
  await chooseAction(page, 'Record a part payment');
  await sendDialog(page, 'Record payment', { Amount: '40', Reference: 'cheque 9' });
  await see(page, CHECKING);

  await page.reload();
  await see(page, CHECKING);
  await page.keyboard.press('Escape');
  const amount = field(page.getByRole('dialog'), 'Amount');
  expect([await amount.inputValue(), await amount.isDisabled()]).toEqual(['40', true]);

  await page.goto('/customers');
  await see(page, CHECKING);
  network.fault = undefined;
  await see(page, REPLAY);
  await expectOnePayment(firm, network.sent);
});

test('an unanswered payment is resumed after signing in again with another key', async () => {
  const admin = await world.newFirm();
  const invoice = await admin.invoice();
  const clerk = await withNewKey(admin, { role: 'WRITER' });
  const page = await browser.open(clerk, `/invoices/${invoice.id}`);
  const network = await watchMutations(page, dropReply);
  await button(page, 'Pay $100.00').click();
  await see(page, CHECKING);

  await admin.mutate('revokeApiKey', { apiKeyId: clerk.keyId });
  await eventually(async () => expect((await clerk.request('{ tenant { id } }')).status).toBe(401));
  network.fault = undefined;
  await signIn(page, admin.apiKey);
  await see(page, REPLAY);
  await expectOnePayment(admin, network.sent);
});

test('a refusal stands beside its field, and the corrected request has a new key', async () => {
  const { invoice, page } = await invoicePage();
  const { sent } = await watchMutations(page);
  const receivedOn = field(page, 'Received on');
  await receivedOn.fill('2999-01-01');
  await button(page, 'Pay $100.00').click();
  expect(await problemOf(page, receivedOn)).toMatch(/in the future/);

  await receivedOn.fill(invoice.issuedOn);
  await button(page, 'Pay $100.00').click();
  await see(page, 'The payment is in the books.');
  expect(new Set(sent.map(({ key }) => key)).size).toBe(2);
});

test('a request that could not run keeps its key, so its correction cannot double an earlier copy', async () => {
  const { firm, page } = await invoicePage();
  const network = await watchMutations(page, dropReply);
  await chooseAction(page, 'Record a part payment');
  await sendDialog(page, 'Record payment', { Amount: '40', Reference: 'first' });
  await see(page, CHECKING);
  network.fault = failWith(400, 'BAD_USER_INPUT', false);
  await see(page, 'The server said BAD_USER_INPUT.');
  await button(page, 'Close').waitFor();

  network.fault = undefined;
  await sendDialog(page, 'Record payment', { Reference: 'second' });
  await see(page, 'This form was already recorded');
  expect(new Set(network.sent.map(({ key }) => key)).size).toBe(1);
  expect(await firm.list('payments', 'externalId')).toEqual([{ externalId: 'first' }]);
});
