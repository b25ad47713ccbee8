import { withNewKey } from '../access/keys';
import { useWorld } from '../support/world';
import { button, chooseAction, completeDialog, field, loaded, problemOf, see, signIn, useBrowser } from './browser';

const world = useWorld();
const browser = useBrowser();

test('signing in takes a staff key, and keeps it only in sessionStorage', async () => {
  browser.tolerate(/status of 401/);
  const firm = await world.newFirm();
  const page = await browser.visit(firm, '/customers');
  await signIn(page, 'wrong');
  expect(await problemOf(page, field(page, 'API key'))).toMatch(/unknown/);
  await signIn(page, (await withNewKey(firm, { customerId: (await firm.customer()).id })).apiKey);
  await see(page, 'limited to one customer');
  await signIn(page, ` Bearer ${firm.apiKey} `);
  await see(page, 'Test Customer');
  expect(await page.evaluate('localStorage.length + document.cookie.length')).toBe(0);

  await button(page, 'Sign out').click();
  await field(page, 'API key').waitFor();
  expect(await page.evaluate('JSON.stringify(sessionStorage)')).not.toContain(firm.apiKey);
});

test('the page allows no inline script or style', async () => {
  const { headers } = await fetch(`${world.server.url}/invoices/any`);
  expect(headers.get('content-security-policy')).toMatch(/default-src 'none'; script-src 'self';/);
  expect(headers.get('content-security-policy')).not.toMatch(/unsafe|data:/);
});

const LIST_CONTROLS = ['Active', 'Archived', 'All', 'Filter and sort', 'Name', 'Added'];

test.each([
  [
    'READER',
    {
      '/invoices/ID': ['PDF', 'Original PDF', 'Copy link'],
      '/customers': ['Export active', ...LIST_CONTROLS],
      '/ledger/periods': [],
      '/developers': [],
      '/settings': [],
    },
  ],
  [
    'WRITER',
    {
      '/invoices/ID': ['PDF', 'Original PDF', '', 'Pay $100.00', 'Copy link', 'Replace link'],
      '/customers': ['Export active', 'New customer', ...LIST_CONTROLS],
      '/ledger/periods': ['Closing entry'],
      '/developers': [],
      '/settings': [],
    },
  ],
])('a %s sees only the buttons that it may use', async (role, buttonsByPath) => {
  const firm = await world.newFirm();
  const invoice = await firm.invoice();
  const page = await browser.open(await withNewKey(firm, { role }), '/developers/webhooks');
  await see(page, 'needs a key with the admin role');
  for (const [path, buttons] of Object.entries(buttonsByPath)) {
    await page.goto(path.replace('ID', invoice.id));
    await loaded(page);
    expect((await page.locator('main button').allInnerTexts()).map((text) => text.trim())).toEqual(buttons);
  }
});

test('a key is made by keyboard alone, shown once, and revoked', async () => {
  const firm = await world.newFirm();
  const page = await browser.open(firm, '/developers');
  await button(page, 'New key').press('Enter');
  await field(page, 'Name').and(page.locator(':focus')).waitFor();
  await page.keyboard.type('Auditor');
  await page.keyboard.press('Enter');
  const auditor = firm.withKey(await field(page, 'Secret').inputValue());
  expect((await auditor.query('{ viewer { name role } }')).viewer).toEqual({ name: 'Auditor', role: 'READER' });
  await button(page, 'Done').press('Enter');

  await chooseAction(page, 'Revoke', 'Actions for Auditor');
  await completeDialog(page, 'Revoke key');
  await see(page, /^Revoked$/);
});

test('a view that cannot load says so, and loads when asked again', async () => {
  browser.tolerate(/Failed to load resource/);
  const firm = await world.newFirm();
  const page = await browser.open(firm, '/settings');
  await page.route('/graphql', (route) => route.abort());
  await page.getByRole('link', { name: 'Payments' }).click();
  await see(page, 'This could not be loaded.');
  await page.unroute('/graphql');
  await button(page, 'Try again').click();
  await see(page, 'No payments yet');
});

test("a view whose script is gone says so, and a phone's menu still leads to the others", async () => {
  browser.tolerate(/Failed to (load resource|fetch dynamically imported module)/);
  const page = await browser.open(await world.newFirm(), '/settings', { viewport: { width: 375, height: 740 } });
  await page.route('/assets/money-chart-*', (route) => route.fulfill({ status: 404 }));
  for (const [section, text] of [
    ['Overview', 'This view could not be shown.'],
    ['Customers', 'No customers yet'],
  ] as const) {
    await button(page, 'Menu').click();
    await page.getByRole('link', { name: section }).click();
    await see(page, text);
  }
});

test("Escape closes a picker's list first, then its dialog, and the focus goes back", async () => {
  const page = await browser.open(await world.newFirm(), '/payments');
  await button(page, 'Record payment').press('Enter');
  await field(page, 'Customer').fill('nobody');
  await see(page, 'Nothing matches.');
  await page.keyboard.press('Escape');
  await page.getByText('Nothing matches.').waitFor({ state: 'hidden' });
  expect(await field(page, 'Customer').inputValue()).toBe('nobody');
  await page.keyboard.press('Escape');
  await page.locator('main button:focus', { hasText: 'Record payment' }).waitFor();
});
