import type { BrowserContext, Page, Route } from 'playwright-core';
import { withNewKey } from '../access/keys';
import { eventually } from '../support/eventually';
import type { Firm } from '../support/firm';
import { useWorld } from '../support/world';
import { button, field, loaded, see, sendDialog, signIn, useBrowser } from './browser';

const world = useWorld();
const browser = useBrowser();

const CHECKING = 'Checking whether this went through';
const LAPSED = /revoked or expired/;

test('an idle tab is signed out when its key is revoked', async () => {
  browser.tolerate(/status of 401/);
  const admin = await world.newFirm();
  const reader = await withNewKey(admin);
  const page = await browser.open(reader, '/');
  await see(page, /^Live$/);
  await admin.mutate('revokeApiKey', { apiKeyId: reader.keyId });
  await see(page, LAPSED);
  expect(await page.evaluate('JSON.stringify(sessionStorage)')).not.toContain(reader.apiKey);
});

test('and when its key expires', async () => {
  browser.tolerate(/status of 401/);
  let aheadMs = 0;
  const server = await world.startServer({ clock: () => new Date(Date.now() + aheadMs) });
  const reader = await withNewKey(await world.newFirm(), { expiresAt: new Date(Date.now() + 3_600_000) });
  const page = await browser.open(reader.on(server), '/');
  await see(page, /^Live$/);
  aheadMs = 7_200_000;
  await see(page, LAPSED);
});

const loseRequest = (route: Route) => route.abort();

async function loseReply(route: Route) {
  await route.fetch();
  await route.abort();
}

async function failMutations(page: Page, fault: (route: Route) => unknown) {
  browser.tolerate(/Failed to load resource/);
  await page.route('/graphql', (route) =>
    route.request().postDataJSON().query.startsWith('mutation') ? fault(route) : route.continue(),
  );
}

/** A form that has no reference or other guard of its own: only its key keeps it from taking effect twice. */
async function addCustomer(page: Page, fault: (route: Route) => unknown) {
  await failMutations(page, fault);
  await button(page, 'New customer').click();
  await sendDialog(page, 'Add customer', { Name: 'Private Name' });
  await see(page, CHECKING);
}

async function closeTabUnanswered(firm: Firm, fault: (route: Route) => unknown) {
  const page = await browser.open(firm, '/customers');
  await addCustomer(page, fault);
  await page.close();
  return page.context();
}

async function newTab(context: BrowserContext, firm: Firm) {
  const page = await context.newPage();
  await page.goto('/payments');
  await signIn(page, firm.apiKey);
  await see(page, 'No payments yet');
  return page;
}

const storedOn = (page: Page) => page.evaluate<Record<string, string>>('({ ...localStorage })');

test.each([
  ['request', loseRequest],
  ['reply', loseReply],
])('a closed tab whose %s was lost is resumed once, by two tabs with another key', async (_name, fault) => {
  const firm = await world.newFirm();
  const context = await closeTabUnanswered(firm, fault);
  const clerk = await withNewKey(firm, { role: 'WRITER' });
  const tabs = await Promise.all([newTab(context, clerk), newTab(context, clerk)]);
  await Promise.any(tabs.map((tab) => see(tab, 'Customer added')));
  await eventually(async () => {
    expect(await firm.list('customers', 'name')).toEqual([{ name: 'Private Name' }]);
    expect(await storedOn(tabs[0])).toEqual({});
    for (const tab of tabs) expect(await tab.getByText(CHECKING).count()).toBe(0);
  });
  expect(await firm.list('customers')).toHaveLength(1);
});

test('what is left on the computer is unreadable, and waits through the sessions of others', async () => {
  const [firm, stranger] = [await world.newFirm(), await world.newFirm()];
  const context = await closeTabUnanswered(firm, loseRequest);
  for (const other of [stranger, await withNewKey(firm)]) {
    const page = await newTab(context, other);
    const [sealed = '', ...more] = Object.values(await storedOn(page));
    expect(more).toEqual([]);
    expect(sealed).toMatch(/^[0-9a-f]+$/);
    expect(Buffer.from(sealed, 'hex').toString()).not.toContain('Private');
    expect(await page.getByText(CHECKING).count()).toBe(0);
  }
  expect([await firm.list('customers'), await stranger.list('customers')]).toEqual([[], []]);
  await see(await newTab(context, firm), 'Customer added');
});

test('signing out leaves nothing readable in the tab either', async () => {
  const firm = await world.newFirm();
  const page = await browser.open(firm, '/customers');
  await addCustomer(page, loseRequest);
  await page.goto('/payments');
  await button(page, 'Sign out').click();
  await field(page, 'API key').waitFor();
  expect(await page.evaluate('JSON.stringify([sessionStorage, localStorage])')).not.toContain('Private');
  await page.unroute('/graphql');
  await signIn(page, firm.apiKey);
  await see(page, 'Customer added');
});

test("Stripe's signing secret is not left on the computer at all", async () => {
  const page = await browser.open(await world.newFirm(), '/developers/stripe');
  await failMutations(page, loseRequest);
  await button(page, 'Connect Stripe').click();
  await field(page, 'Mode').selectOption('test');
  await sendDialog(page, 'Save', { 'Signing secret': 'whsec_example' });
  await see(page, CHECKING);
  expect(await storedOn(page)).toEqual({});
});

test('a restored tab asks before it sends a secret, and does not show it', async () => {
  const page = await browser.open(await world.newFirm(), '/developers/stripe');
  await failMutations(page, loseRequest);
  await button(page, 'Connect Stripe').click();
  await field(page, 'Mode').selectOption('test');
  await sendDialog(page, 'Save', { 'Signing secret': 'whsec_example' });
  await see(page, CHECKING);
  await page.context().clock.setFixedTime(Date.now() + 86_400_000);
  await page.goto('/customers');
  await see(page, 'This did not reach the books');
  expect(await page.getByText('whsec_example').count()).toBe(0);
  await page.reload();
  await see(page, 'This did not reach the books');
});

test('a tab that was open already takes the request up, and keeps its own typing', async () => {
  const firm = await world.newFirm();
  const open = await browser.open(firm, '/customers?action=new');
  await field(open, 'Name').fill('Half typed');
  const closed = await newTab(open.context(), firm);
  await closed.goto('/customers');
  await addCustomer(closed, loseReply);
  await closed.close();
  await open.evaluate('dispatchEvent(new Event("focus"))');
  await see(open, 'This answer is a replay');
  expect(await field(open, 'Name').inputValue()).toBe('Half typed');
});

test("an admin's request waits for an admin", async () => {
  const firm = await world.newFirm();
  const page = await browser.open(firm, '/settings');
  await failMutations(page, loseRequest);
  await field(page, 'Name').fill('New Name');
  await button(page, 'Save settings').click();
  await see(page, CHECKING);
  await page.close();

  const clerks = await newTab(page.context(), await withNewKey(firm, { role: 'WRITER' }));
  await loaded(clerks);
  await clerks.getByText(CHECKING).waitFor({ state: 'detached' });
  await see(await newTab(page.context(), firm), 'Settings saved');
});

test.each([
  ['Send it now', 1],
  ['Discard it', 0],
])('a request that was lost yesterday waits to be told "%s"', async (choice, customers) => {
  const firm = await world.newFirm();
  const context = await closeTabUnanswered(firm, loseRequest);
  await context.clock.setFixedTime(Date.now() + 86_400_000);
  const page = await newTab(context, firm);
  await see(page, 'This did not reach the books');
  await see(page, 'New customer (Private Name)');
  expect(await firm.list('customers')).toEqual([]);
  await button(page, choice).click();
  await eventually(async () => expect(await storedOn(page)).toEqual({}));
  expect(await firm.list('customers')).toHaveLength(customers);
});

test('so does one in a tab that is restored, and if it is then refused, the form has it again', async () => {
  const firm = await world.newFirm();
  const page = await browser.open(firm, '/ledger?action=new');
  await failMutations(page, loseRequest);
  await field(page, 'Type').selectOption('Asset');
  await sendDialog(page, 'Add account', { Name: 'Shop till', Code: 'till' });
  await see(page, CHECKING);
  await page.context().clock.setFixedTime(Date.now() + 86_400_000);
  await page.goto('/customers');
  await see(page, 'This did not reach the books');
  await page.unroute('/graphql');

  await firm.mutate('createAccount', { code: 'till', name: 'Entered again', type: 'ASSET' });
  await button(page, 'Send it now').click();
  await see(page, /^Refused: /);
  await page.goto('/ledger?action=new');
  expect(await field(page, 'Name').inputValue()).toBe('Shop till');
});
