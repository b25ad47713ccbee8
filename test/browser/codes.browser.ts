import type { Page } from 'playwright-core';
import { codeFor } from '../support/codes';
import { startProvider } from '../support/openid-provider';
import { join, PASSWORD } from '../support/people';
import { useWorld } from '../support/world';
import {
  button,
  chooseAction,
  completeDialog,
  field,
  hasSession,
  link,
  problemOf,
  see,
  signInAs,
  signOut,
  useBrowser,
} from './browser';

/** The tests move the server's clock, so that each code is a new one and guesses are forgotten. */
let aheadMs = 0;
const clock = () => new Date(Date.now() + aheadMs);
const wait = (minutes: number) => void (aheadMs += minutes * 60_000);

const world = useWorld({ clock });
const browser = useBrowser();

beforeEach(() => browser.tolerate(/status of 40[01]/));

/** Goes through the form that is on screen. */
async function enrol(page: Page) {
  await page.getByRole('img', { name: 'QR code' }).waitFor();
  const secret = (await page.locator('.enrolment code').innerText()).replaceAll(' ', '');
  await field(page, 'Code').fill(codeFor(secret, clock()));
  await field(page, 'Password').fill(PASSWORD);
  await button(page, 'Turn codes on').click();
  await button(page, 'I have saved them').waitFor();
  const recoveryCodes = await page.getByRole('list', { name: 'Recovery codes' }).getByRole('listitem').allInnerTexts();
  await button(page, 'I have saved them').click();
  return { secret, recoveryCodes };
}

async function giveCode(page: Page, code: string) {
  await field(page, 'Code').fill(code);
  await button(page, 'Continue').click();
}

async function expectRefused(page: Page, code: string) {
  await giveCode(page, code);
  expect(await problemOf(page, field(page, 'Code'))).toMatch(/code/);
}

// First, while the server's clock still agrees with the provider's.
test('a real OpenID provider signs in those who are invited, by a verified address, and a code is still owed', async () => {
  const provider = await startProvider();
  const server = await world.startServer({ env: provider.env, clock });
  provider.allow(server.url);
  browser.tolerate(new RegExp(`another origin: ${provider.env.QUITTANCE_OIDC_ISSUER}`));
  const [firm, otherFirm] = [await world.newFirm({ name: 'First Firm' }), await world.newFirm({ name: 'Second Firm' })];
  for (const email of ['invited@example.com', 'unverified@example.com', 'several@example.com'])
    await firm.mutate('inviteUser', { email, role: 'READER' }, { select: '' });
  await join(otherFirm, 'ADMIN', { email: 'several@example.com' });

  async function comeBackAs(email: string, choice = 'Continue') {
    const page = await browser.visit(server, '/');
    await link(page, `Continue with ${provider.env.QUITTANCE_OIDC_NAME}`).click();
    await button(page, 'Cancel').waitFor();
    await field(page, 'Email').fill(email);
    await button(page, choice).click();
    return page;
  }

  await see(await comeBackAs('stranger@example.com'), 'Nobody has invited that address');
  await see(await comeBackAs('unverified@example.com'), 'has not verified your email address');
  await see(await comeBackAs('invited@example.com', 'Cancel'), 'did not sign you in');
  const invited = await comeBackAs('invited@example.com');
  await see(invited.getByRole('banner'), 'First Firm');
  await invited.goto('/account');
  await see(invited, 'you sign in through');

  const { secret } = await enrol(await browser.openAs(server, 'several@example.com', '/account?action=enrol'));
  const page = await comeBackAs('several@example.com');
  await field(page, 'Firm').selectOption({ label: 'Second Firm' });
  await button(page, 'Continue').click();
  await expectRefused(page, 'not a code');
  wait(1);
  await giveCode(page, codeFor(secret, clock()));
  await see(page.getByRole('banner'), 'Second Firm');

  // The way back is of no use to a browser that did not set out.
  const stranger = await browser.visit(server, '/?sign-in=continue');
  await stranger.locator('.callout').waitFor();
  expect(await hasSession(stranger)).toBe(false);
  await provider.close();
});

test("a code signs in once, and a wrong, old or someone else's does not", async () => {
  const firm = await world.newFirm();
  async function enrolled() {
    const { email } = (await join(firm, 'WRITER')).user;
    const page = await browser.openAs(firm, email, '/account');
    await button(page, 'Set up codes').click();
    const given = await enrol(page);
    await see(page, 'You have 10 recovery codes left');
    await signOut(page);
    return { page, email, ...given };
  }
  const [{ page, email, secret, recoveryCodes }, colleague] = [await enrolled(), await enrolled()];

  wait(5);
  const neverUsed = codeFor(secret, clock());
  wait(5);
  await signInAs(page, email, PASSWORD);
  await expectRefused(page, neverUsed);
  await expectRefused(page, codeFor(colleague.secret, clock()));
  await expectRefused(page, colleague.recoveryCodes[0]!);
  expect(await hasSession(page)).toBe(false);
  wait(30);
  const code = codeFor(secret, clock());
  await giveCode(page, `${code.slice(0, 3)} ${code.slice(3)}`);
  await signOut(page);

  await signInAs(page, email, PASSWORD);
  await expectRefused(page, code);
  await expectRefused(page, 'not a code');
  await giveCode(page, ` ${recoveryCodes[0]!.toUpperCase()} `);
  await see(page, 'You have 9 recovery codes left');
  await signOut(page);
  wait(30);
  await signInAs(page, email, PASSWORD);
  await expectRefused(page, recoveryCodes[0]!);
  await giveCode(page, recoveryCodes[1]!);

  await button(page, 'New recovery codes').click();
  await field(page, 'Code').fill(codeFor(secret, clock()));
  await field(page, 'Password').fill(PASSWORD);
  await button(page, 'Make new codes').click();
  await button(page, 'I have saved them').click();
  await see(page, 'You have 10 recovery codes left');
  wait(1);
  await button(page, 'Turn off').click();
  await completeDialog(page, 'Turn off', { Code: codeFor(secret, clock()), Password: PASSWORD });
  await button(page, 'Set up codes').waitFor();
});

test('a firm that requires codes shows nothing else until they are set up, also after an admin resets them', async () => {
  const firm = await world.newFirm();
  const { email } = (await join(firm, 'WRITER', { name: 'The Clerk' })).user;
  const page = await browser.openAs(firm, email, '/');
  await see(page, /^Live$/);
  const admin = await browser.open(firm, '/settings/people');
  await button(admin, 'Require codes').click();
  await completeDialog(admin, 'Require codes');

  await see(page, 'Your firm asks everyone for a code');
  await page.goto('/customers');
  const { recoveryCodes } = await enrol(page);
  await see(page, 'No customers yet');

  await page.goto('/account');
  await button(page, 'Move to another app').click();
  await field(page, 'Code').fill(recoveryCodes[0]!);
  await field(page, 'Password').fill(PASSWORD);
  await button(page, 'Continue').click();
  await see(page, 'Your firm asks everyone for a code');
  await enrol(page);
  await see(page, 'You have 10 recovery codes left');

  await admin.reload();
  await chooseAction(admin, 'Reset codes', 'Actions for The Clerk');
  await completeDialog(admin, 'Reset codes');
  await signInAs(page, email, PASSWORD);
  await see(page, 'Your firm asks everyone for a code');
  await signOut(page);
});
