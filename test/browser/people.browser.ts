import type { Page, Route } from 'playwright-core';
import { MailServer } from '../email/mail-server';
import { eventually } from '../support/eventually';
import type { Firm } from '../support/firm';
import { join, PASSWORD } from '../support/people';
import { useWorld } from '../support/world';
import {
  button,
  chooseAction,
  completeDialog,
  download,
  field,
  hasSession,
  link,
  problemOf,
  see,
  sendDialog,
  signInAs,
  signOut,
  useBrowser,
} from './browser';

const world = useWorld();
const browser = useBrowser();
const smtp = new MailServer();
afterAll(() => smtp.stop());

const HOUR_MS = 3_600_000;
const NEW_PASSWORD = 'another phrase of some length';
const DEAD_LINK = 'This link does not work';

beforeEach(() => browser.tolerate(/status of 40[01]/));

async function invitationPath(firm: Firm, email: string) {
  const { invitationUrl } = await firm.mutate('inviteUser', { email, role: 'WRITER' }, { select: 'invitationUrl' });
  return pathOf(invitationUrl);
}

const pathOf = (url: string) => url.replace(new URL(url).origin, '');
const serverAhead = (ms: number) => world.startServer({ clock: () => new Date(Date.now() + ms) });

async function expectDead(server: { url: string }, path: string) {
  const page = await browser.visit(server, path);
  await see(page, DEAD_LINK);
  expect(await page.locator('input').count()).toBe(0);
}

test('an admin invites someone, who joins, works under their name, and is demoted and removed', async () => {
  const firm = await world.newFirm({ name: 'Inviting Firm' });
  const admin = await browser.open(firm, '/settings/people', { permissions: ['clipboard-read', 'clipboard-write'] });
  await button(admin, 'Invite someone').click();
  await field(admin, 'Role').selectOption('WRITER');
  await sendDialog(admin, 'Invite', { Email: 'Clerk@Example.com' });
  const firstUrl = await field(admin, 'Link').inputValue();
  await button(admin, 'Done').click();
  await chooseAction(admin, 'Invite again', 'Actions for clerk@example.com');
  await sendDialog(admin, 'Invite');
  await button(admin, 'Copy link').click();
  await see(admin, 'Copied');
  const path = pathOf(await admin.evaluate<string>('navigator.clipboard.readText()'));
  await button(admin, 'Done').click();

  await expectDead(firm, pathOf(firstUrl));
  await expectDead(firm, path.slice(0, -1));
  await expectDead(firm, '/invitation');
  await expectDead(await serverAhead(8 * 24 * HOUR_MS), path);

  const clerk = await browser.visit(firm, path);
  await see(clerk, 'Inviting Firm');
  expect(await field(clerk, 'Email').inputValue()).toBe('clerk@example.com');
  await field(clerk, 'Your name').fill('The Clerk');
  await field(clerk, 'Password').fill('short');
  await button(clerk, 'Join').click();
  expect(await problemOf(clerk, field(clerk, 'Password'))).toContain('12');
  await field(clerk, 'Password').fill(PASSWORD);
  await button(clerk, 'Join').dblclick();
  await link(clerk.getByRole('banner'), 'Customers').click();
  await button(clerk, 'New customer').click();
  await completeDialog(clerk, 'Add customer', { Name: 'Their Customer' });
  expect(await clerk.evaluate('JSON.stringify([document.cookie, location.hash])')).toBe('["",""]');
  await expectDead(firm, path);

  await link(admin, 'The Clerk').click();
  await field(admin, 'Kind').selectOption('customer');
  await eventually(async () =>
    expect(await admin.locator('tbody tr').allInnerTexts()).toEqual([
      expect.stringMatching(/Customer created\s+Their Customer\s+The Clerk/),
    ]),
  );

  await admin.goto('/settings/people');
  await clerk.goto('/customers');
  await button(clerk, 'New customer').waitFor();
  await chooseAction(admin, 'Change role', 'Actions for The Clerk');
  await field(admin, 'Role').selectOption('READER');
  await completeDialog(admin, 'Change role');
  await button(clerk, 'New customer').waitFor({ state: 'detached' });
  await chooseAction(admin, 'Remove', 'Actions for The Clerk');
  await completeDialog(admin, 'Remove');
  await see(clerk, 'Your session has ended');
});

test('signing in offers the firms whose password matched, and signing out ends every tab', async () => {
  const email = 'several@example.com';
  for (const [name, password] of [
    ['First Firm', PASSWORD],
    ['Second Firm', PASSWORD],
    ['Third Firm', NEW_PASSWORD],
  ])
    await join(await world.newFirm({ name }), 'ADMIN', { email, password });
  const page = await browser.visit(world.server, '/customers');
  const hints = ['Email', 'Password'].map((label) => field(page, label).getAttribute('autocomplete'));
  expect(await Promise.all(hints)).toEqual(['username', 'current-password']);
  const refusals = [];
  for (const address of [email, 'nobody@example.com']) {
    await page.reload();
    await signInAs(page, address, 'not the right password');
    refusals.push(await page.getByRole('alert').innerText());
  }
  expect(refusals[0]).toBe(refusals[1]);

  // As some password managers do it: with no event.
  await page.evaluate(
    `document.forms[0].email.value = ' Several@Example.com'; document.forms[0].password.value = '${PASSWORD}'`,
  );
  await button(page, 'Sign in').click();
  await field(page, 'Firm').selectOption({ label: 'Second Firm' });
  expect((await page.getByRole('option').allInnerTexts()).sort()).toEqual(['First Firm', 'Second Firm']);
  await button(page, 'Continue').click();
  await see(page.getByRole('banner'), 'Second Firm');
  await see(page, 'No customers yet');

  const otherTab = await page.context().newPage();
  await otherTab.goto('/');
  await see(otherTab, /^Live$/);
  const cookies = await page.context().cookies();
  await signOut(page);
  await see(otherTab, 'Your session has ended');
  await page.context().addCookies(cookies);
  await page.reload();
  await field(page, 'Password').waitFor();
});

test('a forgotten password is reset by a link that comes by email, and works once for an hour', async () => {
  await see(await browser.visit(world.server, '/forgot-password'), 'This server sends no email');
  const server = await world.startServer({ env: await smtp.start(), worker: true });
  const { user } = await join(await world.newFirm(), 'ADMIN');
  const elsewhere = await browser.openAs(server, user.email, '/');

  const page = await browser.visit(server, '/');
  await link(page, 'Forgot your password?').click();
  await button(page, 'Email me a link').waitFor();
  await field(page, 'Email').fill(user.email);
  await button(page, 'Email me a link').click();
  await see(page, 'a link is on its way');
  const path = await eventually(() => /\/reset-password#\S+/.exec(smtp.to(user.email).at(-1)!.text!)![0]);
  await expectDead(await serverAhead(2 * HOUR_MS), path);

  await page.goto(path);
  await field(page, 'New password').fill(NEW_PASSWORD);
  await button(page, 'Set password').click();
  await page.getByRole('banner').waitFor();
  await see(elsewhere, 'Your session has ended');
  await expectDead(server, path);
  await signInAs(elsewhere, user.email, PASSWORD);
  await elsewhere.getByRole('alert').waitFor();
  await signInAs(elsewhere, user.email, NEW_PASSWORD);
  await elsewhere.getByRole('banner').waitFor();
});

test("someone else's link never changes the account that is signed in, whose tabs then do not act for them", async () => {
  const [firm, otherFirm] = [await world.newFirm(), await world.newFirm({ name: 'Other Firm' })];
  const { user } = await join(firm, 'ADMIN', { name: 'First Person' });
  const page = await browser.openAs(firm, user.email, '/customers?action=new');
  await field(page, 'Name').fill('Private Name');

  const tab = await page.context().newPage();
  const path = await invitationPath(otherFirm, 'second@example.com');
  await tab.goto(path.replace('/invitation', '/reset-password'));
  await see(tab, DEAD_LINK);
  await tab.goto(path);
  expect(await field(tab, 'Email').inputValue()).toBe('second@example.com');
  await field(tab, 'Your name').fill('Second Person');
  await field(tab, 'Password').fill(NEW_PASSWORD);
  await button(tab, 'Join').click();
  await see(tab.getByRole('banner'), 'Second Person');

  // Unless its socket has told it already, the first tab still shows its form.
  await page.evaluate('document.querySelector("[role=dialog] form")?.requestSubmit()');
  await see(page.locator('.sidebar'), 'Second Person');
  expect(await field(page, 'Name').inputValue()).toBe('');
  expect([await firm.list('customers'), await otherFirm.list('customers')]).toEqual([[], []]);
  await browser.openAs(firm, user.email, '/');
});

test('a person changes their name and password, and ends another session', async () => {
  const firm = await world.newFirm();
  const { user } = await join(firm, 'READER');
  const other = await browser.openAs(firm, user.email, '/', {
    userAgent: 'Mozilla/5.0 (Windows NT 10.0) Firefox/130.0',
  });
  const page = await browser.openAs(firm, user.email, '/developers');
  await see(page, 'Only an admin can see and make API keys');
  await page.getByRole('link', { name: 'My account' }).click();
  await button(page, 'Change name').click();
  await completeDialog(page, 'Save', { 'Your name': 'New Name' });
  await see(page.getByRole('banner'), 'New Name');

  await button(page.getByRole('row', { name: 'Firefox on Windows' }), 'End').click();
  await completeDialog(page, 'End session', { Password: PASSWORD });
  await see(other, 'Your session has ended');

  await button(page, 'Change password').click();
  await sendDialog(page, 'Change password', { 'Current password': 'not the right one', 'New password': NEW_PASSWORD });
  await problemOf(page, field(page, 'Current password'));
  await sendDialog(page, 'Change password', { 'Current password': PASSWORD });
  await see(page, 'Your password is changed');
  await button(page, 'Close').click();
  await link(page.getByRole('banner'), 'Overview').click();
  await firm.customer({ name: 'Announced Customer' });
  await see(page, /^Live$/);
  await see(page, 'Announced Customer');
  await signInAs(other, user.email, NEW_PASSWORD);
  await other.getByRole('banner').waitFor();
});

test('downloads, uploads, live updates and GraphiQL work under a cookie', async () => {
  const firm = await world.newFirm();
  const { user } = await join(firm, 'ADMIN');
  const invoice = await firm.invoice();
  const page = await browser.openAs(firm, user.email, `/invoices/${invoice.id}`);
  expect(await download(page, 'PDF')).toMatch(/^%PDF/);
  await page.goto('/');
  await see(page, /^Live$/);
  await firm.customer({ name: 'Announced Customer' });
  await see(page, 'Announced Customer');
  await page.goto('/customers');
  expect(await download(page, 'Export active')).toContain('Announced Customer');

  await page.goto('/settings/documents');
  const buffer = await page.screenshot({ clip: { x: 0, y: 0, width: 60, height: 60 } });
  await field(page, 'Logo').setInputFiles({ name: 'logo.png', mimeType: 'image/png', buffer });
  await page.getByRole('img', { name: 'The logo' }).waitFor();

  await page.goto('/graphiql');
  await see(page, `Connected to Test Firm as ${user.email}`);
  await page.getByRole('button', { name: 'Create a customer' }).click();
  await see(page, '✓ Create a customer');
  const { recentEvents } = await firm.query('{ recentEvents(first: 1) { nodes { type actor } } }');
  expect(recentEvents.nodes).toEqual([{ type: 'customer.created', actor: user.id }]);
});

async function loseReply(route: Route) {
  await route.fetch();
  await route.abort();
}

const endSessions = (firm: Firm, userId: string) => firm.mutate('endUserSessions', { userId }, { select: '' });

test.each<[string, (route: Route, endSession: () => Promise<unknown>) => Promise<unknown>]>([
  ['whose reply was lost', (route, endSession) => loseReply(route).then(endSession)],
  ['that was lost', (route, endSession) => route.abort().then(endSession)],
  ['that came just too late', (route, endSession) => endSession().then(() => untilRefused(route))],
])('a request %s as the session ended is resumed with its key, by that person alone', async (_name, fault) => {
  browser.tolerate(/Failed to load resource/);
  const firm = await world.newFirm();
  const [{ user }, colleague] = [await join(firm, 'WRITER'), await join(firm, 'ADMIN')];
  const page = await browser.openAs(firm, user.email, '/customers?action=new');
  const keys: string[] = [];
  let isMended = false;
  await page.route('/graphql', (route) => {
    const { query, variables } = route.request().postDataJSON();
    if (!query.startsWith('mutation')) return route.continue();
    keys.push(variables.key);
    if (isMended) return route.continue();
    return keys.length === 1 ? fault(route, () => endSessions(firm, user.id)) : route.abort();
  });
  await sendDialog(page, 'Add customer', { Name: 'Private Name' });
  await see(page, 'Your session has ended');
  expect(await page.evaluate('JSON.stringify([sessionStorage, localStorage])')).not.toContain('Private');

  isMended = true;
  const attempts = keys.length;
  await signInAs(page, colleague.user.email, PASSWORD);
  expect(await field(page, 'Name').inputValue()).toBe('');
  await button(page, 'Close').click();
  await signOut(page);
  expect(keys).toHaveLength(attempts);

  await signInAs(page, user.email, PASSWORD);
  await see(page, 'Customer added');
  expect(new Set(keys).size).toBe(1);
  const { events } = await firm.query('{ events(types: ["customer.created"]) { nodes { actor } } }');
  expect(events.nodes).toEqual([{ actor: user.id }]);
});

/** Gives the request the answer that its session gets once the server has noticed its end. */
async function untilRefused(route: Route) {
  const response = await eventually(async () => {
    const reply = await route.fetch({ postData: { query: '{ __typename }' } });
    expect(reply.status()).toBe(401);
    return reply;
  });
  await route.fulfill({ response });
}

test('a dashboard that nobody touches for an hour signs out', async () => {
  const firm = await world.newFirm();
  const person = await join(firm, 'READER');
  const page: Page = await browser.visit(firm, '/');
  await page.clock.install();
  await signInAs(page, person.user.email, PASSWORD);
  await page.getByRole('banner').waitFor();
  await page.clock.fastForward('50:00');
  await page.keyboard.press('Shift');
  await page.clock.fastForward('50:00');
  await see(page, /^Live$/);
  expect(await page.getByRole('banner').count()).toBe(1);
  await page.clock.fastForward('11:00');
  await see(page, 'after an hour without use');
  expect(await hasSession(page)).toBe(false);
});
