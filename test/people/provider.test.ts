import { readConfiguration } from '../../src/cli/configuration';
import { codeFor, enrol } from '../support/codes';
import { foundInDump } from '../support/dump';
import { eventually } from '../support/eventually';
import type { Firm } from '../support/firm';
import { startProvider } from '../support/openid-provider';
import { Browser, invite, join, newAddress, PASSWORD } from '../support/people';
import { type TestServer, useWorld } from '../support/world';

let aheadMs = 0;
const clock = () => new Date(Date.now() + aheadMs);
const world = useWorld({ clock });
const providers: { close(): Promise<void> }[] = [];
afterAll(() => Promise.all(providers.map((provider) => provider.close())));

/** What the provider says of an account, where that is not its verified address. */
const claims = new Map<string, object>();
let server: TestServer;
let env: Record<string, string>;
let firm: Firm;

async function serveWith(options: Parameters<typeof startProvider>[0] = {}, overrides = {}) {
  const claimsOf = (email: string) => ({ email, email_verified: true, ...claims.get(email) });
  const provider = await startProvider({ claimsOf, ...options });
  providers.push(provider);
  const server = await world.startServer({ env: { ...provider.env, ...overrides }, clock });
  provider.allow(server.url);
  return { provider, server, env: provider.env };
}

beforeAll(async () => {
  ({ server, env } = await serveWith());
  firm = await world.newFirm({ name: 'First Firm' });
});

async function follow(browser: Browser, path: string, init?: RequestInit) {
  const response = await browser.fetch(path, { ...init, redirect: 'manual' });
  await response.text();
  return new URL(response.headers.get('location')!, browser.url);
}

const pathOf = ({ pathname, search }: URL) => pathname + search;

/** Fills in the provider's page, and gives the path that it sends the browser back to. */
async function answerAt(url: URL, form: Record<string, string>) {
  const there = new Browser(url.origin);
  const page = await follow(there, pathOf(url));
  const resumed = await follow(there, pathOf(page), { method: 'POST', body: new URLSearchParams(form) });
  return pathOf(await follow(there, pathOf(resumed)));
}

async function comeBackAs(email: string, { url } = server) {
  const browser = new Browser(url);
  const callback = await answerAt(await follow(browser, '/auth/openid/start'), { email });
  return { browser, callback, outcome: (await follow(browser, callback)).search };
}

async function invited() {
  return (await invite(firm)).user.email as string;
}

test('an invited person joins by their verified address, with the name from the provider and no password', async () => {
  const { user, token } = await invite(firm, 'WRITER');
  claims.set(user.email, { email: user.email.toUpperCase(), name: ' Test\nPerson ' });
  const { browser, outcome } = await comeBackAs(user.email);
  expect(outcome).toBe('?sign-in=continue');
  expect(await browser.state()).toMatchObject({ signedIn: false, provider: { name: 'Example ID' } });
  const before = new Browser(server.url, {}, new Map(browser.cookies));
  const secrets = [...browser.cookies.values(), env.QUITTANCE_OIDC_CLIENT_SECRET!];
  expect(await foundInDump(world.databaseUrl, secrets)).toEqual([]);

  expect(await browser.post('openid/finish')).toMatchObject({ isSignedIn: true, tenantId: firm.tenantId });
  expect(await browser.firm().query('{ me { id name role status hasPassword } }')).toEqual({
    me: { id: user.id, name: 'Test Person', role: 'WRITER', status: 'ACTIVE', hasPassword: false },
  });
  expect(await before.post('openid/finish')).toMatchObject({ status: 401 });
  expect(await browser.post('link', { token })).toMatchObject({ reason: 'LINK_INVALID' });
  expect(await browser.post('sign-in', { email: user.email, password: '' })).toMatchObject({ status: 401 });
});

test('nobody signs in who is not invited, is removed, has an expired invitation or an unverified address', async () => {
  const { user } = await join(firm, 'READER');
  const vouchedFor = await comeBackAs(user.email);
  await firm.mutate('removeUser', { userId: user.id }, { select: '' });
  expect(await vouchedFor.browser.post('openid/finish')).toMatchObject({ status: 401 });
  const late = await invited();
  aheadMs += 8 * 86_400_000;
  for (const email of [newAddress(), user.email, late])
    expect((await comeBackAs(email)).outcome).toBe('?sign-in-error=NOT_INVITED');

  const email = (await invite(firm, 'READER', 'k@example.com')).user.email;
  const [kelvin, none] = [{ email: '\u212a@example.com' }, { email: undefined }];
  for (const said of [...[false, 'false', undefined].map((value) => ({ email_verified: value })), kelvin, none]) {
    claims.set(email, said);
    const { browser, outcome } = await comeBackAs(email);
    expect([outcome, browser.cookies.size]).toEqual(['?sign-in-error=EMAIL_NOT_VERIFIED', 0]);
  }
});

test("the provider's answer counts once, for the browser, verifier and nonce that asked", async () => {
  const email = await invited();
  async function setOut(change: (request: URLSearchParams) => void = () => undefined, form = {}) {
    const browser = new Browser(server.url);
    const url = await follow(browser, '/auth/openid/start');
    change(url.searchParams);
    return { browser, request: url.searchParams, callback: await answerAt(url, { email, ...form }) };
  }
  const problemOf = async (browser: Browser, callback: string) =>
    (await follow(browser, callback)).searchParams.get('sign-in-error');

  const [one, other] = [await setOut(), await setOut()];
  expect(one.request.get('code_challenge_method')).toBe('S256');
  for (const stranger of [new Browser(server.url), other.browser])
    expect(await problemOf(stranger, one.callback)).toBe('EXPIRED');
  const copy = new Browser(server.url, {}, new Map(one.browser.cookies));
  expect(await problemOf(one.browser, one.callback)).toBeNull();
  expect(await problemOf(copy, one.callback)).toBe('REFUSED');

  for (const name of ['nonce', 'code_challenge']) {
    const { browser, callback } = await setOut((request) => request.set(name, other.request.get(name)!));
    expect(await problemOf(browser, callback)).toBe('REFUSED');
  }
  const cancelled = await setOut(undefined, { cancel: 'yes' });
  expect(await problemOf(cancelled.browser, cancelled.callback)).toBe('REFUSED');
  expect(server.logs).toContainEqual(expect.objectContaining({ reason: expect.stringContaining('access_denied') }));
  expect(JSON.stringify(server.logs)).not.toContain(new URLSearchParams(one.callback.split('?')[1]).get('code'));

  aheadMs += 601_000;
  expect(await one.browser.post('openid/finish')).toMatchObject({ message: expect.stringContaining('too long') });
});

test('someone in two firms chooses one and still owes its code, on any server', async () => {
  const email = await invited();
  const [second, third] = [await world.newFirm({ name: 'Second Firm' }), await world.newFirm()];
  const { secret } = await enrol((await join(second, 'ADMIN', { email })).browser, clock());
  aheadMs += 60_000;
  const browser = (await comeBackAs(email)).browser.on(await world.startServer({ env, clock }));
  const finish = (answers = {}) => browser.post('openid/finish', answers);

  expect(await finish()).toMatchObject({ tenants: [{ name: 'First Firm' }, { name: 'Second Firm' }] });
  expect(await finish({ tenantId: third.tenantId })).toMatchObject({ status: 401 });
  const { tenantId } = second;
  expect(await finish({ tenantId })).toMatchObject({ reason: 'CODE_NEEDED' });
  expect(await finish({ tenantId, code: 'not a code' })).toMatchObject({ reason: 'WRONG_CODE' });
  expect(await browser.state()).toMatchObject({ signedIn: false });
  expect(await finish({ tenantId, code: codeFor(secret, clock()) })).toMatchObject({ isSignedIn: true, tenantId });
});

test("a firm that invites an address later cannot put itself first in its owner's choice", async () => {
  const email = await invited();
  aheadMs += 60_000;
  await invite(await world.newFirm({ name: 'A First Firm' }), 'ADMIN', email);
  const { tenants } = await (await comeBackAs(email)).browser.post('openid/finish');
  expect(tenants).toMatchObject([{ id: firm.tenantId }, { name: 'A First Firm' }]);
});

test('with no password, codes can be set up only soon after signing in', async () => {
  const { browser } = await comeBackAs(await invited());
  await browser.post('openid/finish');
  const { secret } = await browser.post('codes/begin');
  aheadMs += 16 * 60_000;
  expect((await browser.post('codes/begin')).message).toContain('sign out and in again');
  expect((await browser.post('codes/confirm', { code: codeFor(secret, clock()) })).recoveryCodes).toHaveLength(10);
});

test.each([
  [
    'has no userinfo endpoint',
    { configuration: { features: { devInteractions: { enabled: false }, userinfo: { enabled: false } } } },
    {},
  ],
  ['takes the secret only in a header', { configuration: { clientAuthMethods: ['client_secret_basic'] } }, {}],
  ['gave us no secret', { client: { token_endpoint_auth_method: 'none' } }, { QUITTANCE_OIDC_CLIENT_SECRET: '' }],
])('a provider that %s works too', async (_, options, overrides) => {
  const { browser } = await comeBackAs(await invited(), (await serveWith(options, overrides)).server);
  expect(await browser.post('openid/finish')).toMatchObject({ isSignedIn: true });
});

test('a wrong client secret is named in the log, and a provider that is down stops no password', async () => {
  const { provider, server } = await serveWith({}, { QUITTANCE_OIDC_CLIENT_SECRET: 'mistyped' });
  const { email } = (await join(firm, 'READER')).user;
  expect((await comeBackAs(email, server)).outcome).toBe('?sign-in-error=REFUSED');
  expect(server.logs).toContainEqual(expect.objectContaining({ reason: expect.stringContaining('invalid_client') }));

  await provider.close();
  const browser = new Browser((await world.startServer({ env: provider.env, clock })).url);
  expect((await follow(browser, '/auth/openid/start')).search).toBe('?sign-in-error=PROVIDER_UNAVAILABLE');
  expect(await browser.post('sign-in', { email, password: PASSWORD })).toMatchObject({ isSignedIn: true });
});

test("one network's visits cannot fill the queue in which everyone's sign-ins wait", async () => {
  const holder = await world.connect();
  await holder.query('BEGIN; LOCK TABLE guess_allowances');
  const statuses: number[] = [];
  const visits = Array.from({ length: 70 }, async () => {
    statuses.push((await fetch(`${server.url}/auth/openid/callback`, { redirect: 'manual' })).status);
  });
  try {
    await eventually(() => expect(statuses).toContain(429));
  } finally {
    await holder.query('ROLLBACK');
    await Promise.all(visits);
  }
  expect((await comeBackAs(await invited())).outcome).toBe('?sign-in=continue');
});

test('the settings name an issuer under https and a client, or there is no provider', async () => {
  const read = (issuer: string, id = 'books') =>
    readConfiguration({ QUITTANCE_OIDC_ISSUER: issuer, QUITTANCE_OIDC_CLIENT_ID: id }).provider;
  expect(read(' https://ID.example.com/o/books/ ')).toMatchObject({
    issuer: 'https://id.example.com/o/books/',
    name: 'id.example.com',
  });
  for (const issuer of ['http://id.example.com', 'http://127.0.0.1.example.com', 'id.example.com'])
    expect(() => read(issuer)).toThrow('QUITTANCE_OIDC_ISSUER must be an https:// URL');
  expect(() => read('https://id.example.com', '')).toThrow('set both');

  const browser = new Browser(world.server.url);
  expect(await browser.state()).toMatchObject({ provider: null });
  expect((await browser.fetch('/auth/openid/start')).status).toBe(404);
});
