import { forgetLapsed } from '../../src/features/people/forget-lapsed';
import { openSocket, subscribe } from '../events/socket';
import { eventually } from '../support/eventually';
import type { Firm } from '../support/firm';
import { isDue, runOnce } from '../support/jobs';
import { Browser, join, PASSWORD } from '../support/people';
import { type TestServer, useWorld } from '../support/world';

const NEW_PASSWORD = 'walnut ferry crimson ladder';
const FORBIDDEN_CLOSE = 4403;

let aheadMs = 0;
const clock = () => new Date(Date.now() + aheadMs);
const wait = (minutes: number) => void (aheadMs += minutes * 60_000);

const world = useWorld({ clock });
let other: TestServer;
beforeAll(async () => (other = await world.startServer({ clock })));

const statusOf = async (firm: Firm) => (await firm.request('{ me { id } }')).status;
const newPerson = async (role = 'WRITER') => join(await world.newFirm(), role);

async function signInAgain({ url, user }: { url: string; user: { email: string } }, headers = {}) {
  const browser = new Browser(url, headers);
  expect(await browser.post('sign-in', { email: user.email, password: PASSWORD })).toMatchObject({ status: 200 });
  return browser.firm();
}

/** The same cookies as now, whatever the browser is told later. */
const copyOf = (browser: Browser, headers = {}) => new Browser(browser.url, headers, new Map(browser.cookies));

async function openedSocket(firm: Firm) {
  const socket = await openSocket(firm);
  expect(await socket.initialise()).toBe(true);
  return socket;
}

describe('the cookie', () => {
  async function cookieFrom(browser: Browser, email: string) {
    const body = JSON.stringify({ email, password: PASSWORD });
    const init = { method: 'POST', headers: { 'content-type': 'application/json' }, body };
    const { headers } = await browser.fetch('/auth/sign-in', init);
    expect(headers.get('cache-control')).toBe('no-store');
    return headers.getSetCookie()[0];
  }

  test('is HttpOnly and SameSite, and under https also Secure and bound to its host', async () => {
    const { user } = await newPerson();
    expect(await cookieFrom(new Browser(other.url), user.email)).toMatch(
      /^quittance_session=qs_\w{60}; Max-Age=43200; Path=\/; HttpOnly; SameSite=Strict$/,
    );
    const origin = 'https://books.example.com';
    const { url } = await world.startServer({ clock, env: { QUITTANCE_PUBLIC_URL: origin } });
    const browser = new Browser(url, { origin });
    expect(await cookieFrom(browser, user.email)).toMatch(
      /^__Host-quittance_session=.*; Path=\/; HttpOnly; Secure; SameSite=Strict$/,
    );
    expect(await statusOf(browser.firm())).toBe(200);

    // Another host of the domain could have planted this one.
    const planted = new Map([['quittance_session', browser.cookies.get('__Host-quittance_session')!]]);
    expect(await statusOf(new Browser(url, { origin }, planted).firm())).toBe(401);
    expect(await statusOf(copyOf(browser, { origin: url }).firm())).toBe(403);
  });

  test('is Secure for a page under https, even if the public URL is not', async () => {
    const { user } = await newPerson();
    const { url } = await world.startServer({ clock, env: { QUITTANCE_PUBLIC_URL: 'http://books.example.com' } });
    const browser = new Browser(url, { origin: url.replace('http:', 'https:') });
    expect(await cookieFrom(browser, user.email)).toMatch(/^__Host-quittance_session=.*; Secure;/);
    expect(await statusOf(browser.firm())).toBe(200);
  });

  test("does not act in place of a mistyped key, but does beside a proxy's own password", async () => {
    const [{ browser }, { apiKey }] = await Promise.all([newPerson(), world.newFirm()]);
    const statusWith = (headers: object) => statusOf(copyOf(browser, headers).firm());
    for (const authorization of [apiKey, 'Bearer', `Bearer: ${apiKey}`, `Bearer Bearer ${apiKey}`])
      expect(await statusWith({ authorization })).toBe(401);
    expect(await statusWith({ 'x-api-key': '' })).toBe(401);
    expect(await statusWith({ authorization: `Basic ${btoa('office:door')}` })).toBe(200);
  });

  test('and a key do not stand in for each other, and a key wins', async () => {
    const firm = await world.newFirm();
    const { browser } = await join(firm, 'READER');
    expect(await statusOf(firm.withKey(browser.cookies.get('quittance_session')!))).toBe(401);
    expect(await statusOf(new Browser(firm.url, {}, new Map([['quittance_session', firm.apiKey]])).firm())).toBe(401);
    const both = copyOf(browser, { origin: 'https://elsewhere.example', authorization: `Bearer ${firm.apiKey}` });
    expect(await both.firm().query('{ me { id } viewer { role } }')).toEqual({ me: null, viewer: { role: 'ADMIN' } });
    expect(await (await openSocket(both.firm())).initialise({ authorization: `Bearer ${firm.apiKey}` })).toBe(true);
  });

  test.each<Record<string, string>>([
    { origin: 'https://elsewhere.example' },
    { origin: 'http://127.0.0.1:1' },
    { origin: 'null' },
    { 'sec-fetch-site': 'same-site' },
  ])('opens nothing for a page with %j', async (headers) => {
    const person = await newPerson();
    const foreign = copyOf(person.browser, headers);
    expect(await statusOf(foreign.firm())).toBe(403);
    expect((await foreign.fetch('/exports/customers.csv')).status).toBe(403);
    expect((await foreign.fetch('/uploads', { method: 'POST', body: 'a file' })).status).toBe(403);
    for (const route of ['sign-out', 'sign-in', 'change-name'])
      expect(await foreign.post(route, { email: person.user.email, password: PASSWORD, name: 'X' })).toMatchObject({
        status: 403,
      });
    expect(await (await openSocket(foreign.firm())).initialise()).toBe(false);
    expect((await person.fetch('/exports/customers.csv')).status).toBe(200);
  });

  test('needs an origin for a POST, but not for a download', async () => {
    const { url, browser } = await newPerson();
    const headers = { cookie: browser.credentials.cookie, 'content-type': 'application/json' };
    expect((await fetch(`${url}/graphql`, { method: 'POST', headers, body: '{"query":"{ me { id } }"}' })).status).toBe(
      403,
    );
    expect((await fetch(`${url}/exports/customers.csv`, { headers })).status).toBe(200);
  });

  test('does not act for a tab that takes itself for someone else', async () => {
    const { browser, user } = await newPerson();
    const asUser = (id: string) => copyOf(browser, { 'x-quittance-user': id });
    expect([await statusOf(asUser(user.id).firm()), await statusOf(asUser('usr_other').firm())]).toEqual([200, 401]);
    expect(await asUser('usr_other').post('change-name', { name: 'X' })).toMatchObject({ status: 401 });
    expect(await (await openSocket(browser.firm())).initialise({ 'X-Quittance-User': 'usr_other' })).toBe(false);
  });
});

describe('on another server, with a socket open', () => {
  type Person = Awaited<ReturnType<typeof join>>;

  test.each<[string, (admin: Firm, person: Person) => Promise<unknown>]>([
    [
      'signing out',
      (_admin, { browser }) =>
        browser.fetch('/auth/sign-out', { method: 'POST', headers: { 'content-type': 'application/json' } }),
    ],
    [
      'signing in again',
      (_admin, { browser, user }) => browser.post('sign-in', { email: user.email, password: PASSWORD }),
    ],
    [
      'a new password',
      (_admin, { browser }) => browser.post('change-password', { currentPassword: PASSWORD, password: NEW_PASSWORD }),
    ],
    ['endUserSessions', (admin, { user }) => admin.mutate('endUserSessions', { userId: user.id })],
    ['removeUser', (admin, { user }) => admin.mutate('removeUser', { userId: user.id })],
  ])('%s ends the session', async (_name, end) => {
    const admin = await world.newFirm();
    const person = await join(admin, 'WRITER');
    const old = copyOf(person.browser).firm();
    const socket = await openedSocket(old.on(other));
    expect([await statusOf(old), await statusOf(old.on(other))]).toEqual([200, 200]);
    await end(admin, person);
    expect(await statusOf(old)).toBe(401);
    expect(await old.browser.on(other).state()).toMatchObject({ signedIn: false });
    expect(await socket.closed).toEqual({ code: FORBIDDEN_CLOSE, reason: 'This session has ended. Sign in again.' });
    await eventually(async () => expect(await statusOf(old.on(other))).toBe(401));
  });

  test('a new role holds, and ends the subscriptions of the old one', async () => {
    const admin = await world.newFirm();
    const person = await join(admin, 'WRITER');
    const { eventCursor: after } = await person.query('{ eventCursor }');
    const feed = subscribe(person.on(other), { after });
    await person.on(other).customer();
    expect(await feed.edges(1)).toMatchObject([{ node: { type: 'customer.created' } }]);
    await admin.mutate('changeUserRole', { userId: person.user.id, role: 'READER' });
    await feed.failure;
    await eventually(() => expect(person.on(other).customer()).rejects.toThrow('FORBIDDEN'));
    await openedSocket(person.on(other));
  });
});

test('a request that is sent again in a later session is replayed', async () => {
  const person = await newPerson();
  const send = (firm: Firm) => firm.mutate('createCustomer', { name: 'Once' }, { key: 'unanswered' });
  const first = await send(person);
  await person.browser.post('sign-out');
  expect(await send(await signInAgain(person))).toEqual({ ...first, replayed: true });
});

test('a person lists their sessions, and ends one or all others with their password', async () => {
  const admin = await world.newFirm();
  const [person, colleague] = [await join(admin, 'READER'), await join(admin, 'READER')];
  const [tablet, phone] = [
    await signInAgain(person, { 'user-agent': 'Tablet' }),
    await signInAgain(person, { 'user-agent': 'Phone' }),
  ];
  const { sessions } = (await person.query('{ me { sessions { id userAgent ipAddress isCurrent } } }')).me;
  expect(sessions).toMatchObject([
    { userAgent: 'Phone', ipAddress: '127.0.0.1', isCurrent: false },
    { userAgent: 'Tablet', isCurrent: false },
    { isCurrent: true },
  ]);
  const statuses = () => Promise.all([person, tablet, phone, colleague].map(statusOf));

  const sessionId = sessions[0].id;
  expect(await person.browser.post('end-sessions', { sessionId })).toMatchObject({ status: 400, field: 'password' });
  await colleague.browser.post('end-sessions', { sessionId, password: PASSWORD });
  expect(await statuses()).toEqual([200, 200, 200, 200]);
  await person.browser.post('end-sessions', { sessionId, password: PASSWORD });
  expect(await statuses()).toEqual([200, 200, 401, 200]);
  const copy = new Browser(person.url, {}, new Map(person.browser.cookies));
  await person.browser.post('end-sessions', { password: PASSWORD });
  expect(await statuses()).toEqual([200, 401, 401, 200]);
  expect(await copy.state()).toMatchObject({ signedIn: false });
});

test('a new password takes the old one, and keeps only that browser signed in', async () => {
  const person = await newPerson();
  const elsewhere = await signInAgain(person);
  const change = (currentPassword: string, password: string) =>
    person.browser.post('change-password', { currentPassword, password });
  expect(await change('a guess', NEW_PASSWORD)).toMatchObject({ status: 400, field: 'currentPassword' });
  expect(await change(PASSWORD, 'short')).toMatchObject({ status: 400, field: 'password' });
  expect(await change(PASSWORD, NEW_PASSWORD)).toMatchObject({ status: 200 });
  expect([await statusOf(person), await statusOf(elsewhere)]).toEqual([200, 401]);
  expect(await elsewhere.browser.post('sign-in', { email: person.user.email, password: PASSWORD })).toMatchObject({
    status: 401,
  });
});

test('someone with no password must have just signed in to end sessions', async () => {
  const { user, browser } = await newPerson();
  await world.sql('UPDATE users SET password_hash = NULL WHERE id = $1', [user.id]);
  expect(await browser.post('end-sessions')).toEqual({ status: 200 });
  wait(15);
  expect(await browser.post('end-sessions')).toMatchObject({ status: 400, reason: 'SIGN_IN_AGAIN' });
});

test('the 21st session ends the one that was used longest ago', async () => {
  const person = await newPerson();
  const second = await signInAgain(person);
  wait(2);
  await statusOf(person);
  for (let count = 2; count < 21; count++) {
    wait(1);
    await signInAgain(person);
  }
  expect([await statusOf(person), await statusOf(second)]).toEqual([200, 401]);
});

test('a session lasts for an hour without a request, whatever its socket does, and is then forgotten', async () => {
  const person = await newPerson();
  const socket = await openedSocket(person);
  wait(59);
  expect(await statusOf(person)).toBe(200);
  wait(59);
  await openedSocket(person);
  expect(await isDue(other.services, forgetLapsed, person.tenantId)).toBe(false);
  wait(1);
  expect(await statusOf(person)).toBe(401);
  expect(await socket.closed).toMatchObject({ code: FORBIDDEN_CLOSE });
  await runOnce(other.services, forgetLapsed, person.tenantId);
  expect(await world.sql('SELECT FROM sessions WHERE user_id = $1', [person.user.id])).toEqual([]);
});

test('a session that is in use lasts for twelve hours', async () => {
  const person = await newPerson();
  const statuses = [];
  for (let step = 1; step <= 16; step++) {
    wait(45);
    statuses.push(await statusOf(person));
  }
  expect(statuses).toEqual([...Array(15).fill(200), 401]);
});
