import { hash } from '@node-rs/argon2';
import { MailServer } from '../email/mail-server';
import { emailLinks } from '../../src/features/people/links/email-links';
import { eventually } from '../support/eventually';
import { isDue, runOnce } from '../support/jobs';
import { holdHeadLock } from '../support/locks';
import { Browser, invite, join, newAddress, PASSWORD, tokenIn } from '../support/people';
import { type TestServer, useWorld } from '../support/world';

const OTHER_PASSWORD = 'walnut ferry crimson ladder';
const WRONG = {
  status: 401,
  message: 'The email or the password is wrong.',
  code: 'UNAUTHENTICATED',
  retryable: false,
};

/** It stands still, so that no allowance refills while a test runs. */
let now = Date.now();
const clock = () => new Date(now);
const wait = (minutes: number) => void (now += minutes * 60_000);

const env = { QUITTANCE_TRUSTED_PROXIES: '127.0.0.1' };
const world = useWorld({ env, clock });
const smtp = new MailServer();
let mailing: TestServer;

beforeAll(async () => (mailing = await world.startServer({ env: { ...env, ...(await smtp.start()) }, clock })));
afterAll(() => smtp.stop());

const from = (address: string, server = world.server) => new Browser(server.url, { 'x-forwarded-for': address });
const signIn = (email: string, password: string, more = {}) =>
  from('192.0.2.1').post('sign-in', { email, password, ...more });
const times = <Item>(count: number, make: (index: number) => Item) =>
  Promise.all(Array.from({ length: count }, (_, index) => make(index)));
const count = (replies: { status: number }[], wanted: number) =>
  replies.filter(({ status }) => status === wanted).length;

describe('signing in', () => {
  test('takes an address as people type it, and the password exactly', async () => {
    const firm = await world.newFirm();
    const { user } = await join(firm, 'WRITER');
    const browser = from('192.0.2.1');
    expect(
      await browser.post('sign-in', {
        email: ` ${user.email.toUpperCase()} `,
        password: PASSWORD,
        code: '',
        tenantId: null,
      }),
    ).toMatchObject({ status: 200, user, tenantId: firm.tenantId });
    expect(await browser.firm().query('{ me { id } }')).toEqual({ me: { id: user.id } });
    for (const password of [PASSWORD.toUpperCase(), `${PASSWORD} `, ''])
      expect(await signIn(user.email, password)).toEqual(WRONG);
    expect(await signIn('no address', PASSWORD)).toMatchObject({ status: 400, field: 'email' });
    expect(await signIn(user.email, PASSWORD, { tenantId: '\0' })).toMatchObject({ status: 400, field: 'tenantId' });
  });

  test('answers alike for an unknown, an invited and a removed address', async () => {
    const firm = await world.newFirm();
    const removed = (await join(firm, 'READER')).user;
    await firm.mutate('removeUser', { userId: removed.id });
    for (const email of [newAddress(), (await invite(firm)).user.email, removed.email])
      expect(await signIn(email, PASSWORD)).toEqual(WRONG);
  });

  test('offers only the tenants whose password matched', async () => {
    const email = newAddress();
    const [first, second, third] = await times(3, (index) => world.newFirm({ name: `Firm ${index + 1}` }));
    for (const firm of [first!, second!]) await join(firm, 'ADMIN', { email });
    await join(third!, 'READER', { email, password: OTHER_PASSWORD });

    expect(await signIn(email, PASSWORD)).toMatchObject({
      status: 401,
      reason: 'TENANT_NEEDED',
      tenants: [
        { id: first!.tenantId, name: 'Firm 1' },
        { id: second!.tenantId, name: 'Firm 2' },
      ],
    });
    expect(await signIn(email, PASSWORD, { tenantId: second!.tenantId })).toMatchObject({ tenantId: second!.tenantId });
    expect(await signIn(email, OTHER_PASSWORD)).toMatchObject({ tenantId: third!.tenantId });
    expect(await signIn(email, OTHER_PASSWORD, { tenantId: first!.tenantId })).toEqual(WRONG);

    // One salt, and so one hash for each sign-in, however many tenants have the address.
    const salts = await world.sql(
      `SELECT DISTINCT substring(password_hash from '^(.*)\\$') AS salt FROM users WHERE email = $1`,
      [email],
    );
    expect(salts).toEqual([{ salt: expect.stringMatching(/^\$argon2id\$v=19\$m=47104,t=1,p=1\$.{22}$/) }]);
  });

  test('checks a password that was stored at another cost', async () => {
    const { user } = await join(await world.newFirm(), 'READER');
    await world.sql('UPDATE users SET password_hash = $2 WHERE id = $1', [
      user.id,
      await hash(OTHER_PASSWORD, { memoryCost: 64, timeCost: 3 }),
    ]);
    expect(await signIn(user.email, OTHER_PASSWORD)).toMatchObject({ status: 200 });
  });
});

describe('guessing', () => {
  const guess = (browser: Browser, email: string) => browser.post('sign-in', { email, password: 'a guess' });

  test('is throttled across servers, alike for any address, and locks only the guesser out', async () => {
    const owner = await join(await world.newFirm(), 'ADMIN');
    const { email } = owner.user;
    for (const address of [email, newAddress()]) {
      // One subscriber's IPv6 addresses count as one.
      const replies = await times(18, (index) =>
        guess(from(`2001:db8:0:${index}::1`, index % 2 ? mailing : world.server), address),
      );
      expect([count(replies, 401), count(replies, 429)]).toEqual([15, 3]);
    }
    const right = { email, password: PASSWORD };
    expect(await from('2001:db8::2').post('sign-in', right)).toMatchObject({ status: 429, retryable: true });
    expect(await from('198.51.100.7').post('sign-in', right)).toMatchObject({ status: 200 });

    // Even from the guesser's own network, in a browser that has signed in before.
    await owner.browser.post('sign-out');
    const neighbour = new Browser(owner.url, { 'x-forwarded-for': '2001:db8::3' }, owner.browser.cookies);
    expect(await neighbour.post('sign-in', right)).toMatchObject({ status: 200 });

    wait(2);
    expect((await times(2, () => guess(from('2001:db8::2'), email))).map(({ status }) => status).sort()).toEqual([
      401, 429,
    ]);
  });

  test("from many networks is bounded too, and leaves the owner's browser and network alone", async () => {
    const email = newAddress();
    const [firm, otherFirm] = [await world.newFirm(), await world.newFirm()];
    const owner = await join(firm, 'ADMIN', { email });
    const impostor = await join(otherFirm, 'ADMIN', { email, password: OTHER_PASSWORD });
    const right = { email, password: PASSWORD };
    await from('198.51.100.8').post('sign-in', right);
    // Their own right password buys an admin of another tenant no guesses.
    await from('203.0.113.200').post('sign-in', { email, password: OTHER_PASSWORD });

    const replies = await times(100, (index) => guess(from(`203.0.113.${index}`), email));
    expect([count(replies, 401), count(replies, 429)]).toEqual([98, 2]);
    const elsewhere = { 'x-forwarded-for': '198.51.100.9' };
    const refusal = await from('198.51.100.9').post('sign-in', right);
    expect(refusal).toMatchObject({ status: 429 });
    expect(await new Browser(firm.url, elsewhere, impostor.browser.cookies).post('sign-in', right)).toEqual(refusal);
    expect(await from('203.0.113.200').post('sign-in', right)).toEqual(refusal);

    expect(await guess(from('198.51.100.8'), email)).toEqual(refusal);
    expect(await from('198.51.100.8').post('sign-in', right)).toMatchObject({ status: 200 });
    expect(await new Browser(firm.url, elsewhere, owner.browser.cookies).post('sign-in', right)).toMatchObject({
      status: 200,
    });
  });

  test('with a stolen cookie is throttled', async () => {
    const { browser } = await join(await world.newFirm(), 'READER');
    const replies = await times(11, () =>
      browser.post('change-password', { currentPassword: 'a guess', password: OTHER_PASSWORD }),
    );
    expect([count(replies, 400), count(replies, 429)]).toEqual([10, 1]);
  });
});

describe('email', () => {
  async function sendDue(tenantId: string) {
    while (await runOnce(mailing.services, emailLinks, tenantId));
  }
  const tokensTo = (email: string) => smtp.to(email).map(({ text }) => tokenIn(/http\S+/.exec(text!)![0]));
  const linkCount = async (userId: string) =>
    (await world.sql('SELECT FROM user_links WHERE user_id = $1', [userId])).length;

  async function requestReset({ tenantId, user }: { tenantId: string; user: { email: string } }) {
    expect(await from('192.0.2.2').post('request-reset', { email: user.email })).toEqual({ status: 200 });
    await eventually(async () => expect(await isDue(mailing.services, emailLinks, tenantId)).toBe(true));
    await sendDue(tenantId);
    return tokensTo(user.email).at(-1);
  }

  async function joinedQuietly(email = newAddress()) {
    // Accepting withdraws the email that was still to be sent.
    return join(await world.newFirm(), 'ADMIN', { email });
  }

  test('carries an invitation, is tried again, and uses up the other link', async () => {
    const firm = await world.newFirm({ name: 'Two\r\nBcc: lines@example.com' });
    const { user, token } = await invite(firm);
    smtp.refusals.set(user.email, new Error('Not now'));
    await sendDue(firm.tenantId);
    smtp.refusals.clear();
    await sendDue(firm.tenantId);
    expect(smtp.to(user.email)).toEqual([]);
    wait(2);
    await Promise.all([sendDue(firm.tenantId), sendDue(firm.tenantId)]);
    wait(60);
    await sendDue(firm.tenantId);
    expect(smtp.to(user.email)).toMatchObject([
      { recipients: [user.email], subject: 'You are invited to the books of Two Bcc: lines@example.com' },
    ]);

    const accept = (given?: string) =>
      from('192.0.2.3').post('accept-invitation', { token: given, name: 'Clerk', password: PASSWORD });
    expect(await accept(tokensTo(user.email)[0])).toMatchObject({ status: 200 });
    expect(await accept(token)).toMatchObject({ reason: 'LINK_INVALID' });
  });

  test("keeps invitations to the tenant's allowance, and resets to another of that size", async () => {
    const person = await joinedQuietly();
    await world.sql('INSERT INTO email_allowances (tenant_id, emails_per_day) VALUES ($1, 1)', [person.tenantId]);
    const invited = await times(2, () => invite(person));
    const sentCount = () => invited.flatMap(({ user }) => smtp.to(user.email)).length;
    await sendDue(person.tenantId);
    expect(await requestReset(person)).toBeDefined();
    await requestReset(person);
    expect([sentCount(), tokensTo(person.user.email).length]).toEqual([1, 1]);
    wait(24 * 60);
    await requestReset(person);
    await eventually(async () => {
      await sendDue(person.tenantId);
      expect([sentCount(), tokensTo(person.user.email).length]).toEqual([2, 2]);
    });
  });

  test("resets one tenant's password, once, within an hour, and ends its sessions", async () => {
    const person = await joinedQuietly();
    const { email } = person.user;
    const reset = (token?: string) => from('192.0.2.2').post('reset-password', { token, password: OTHER_PASSWORD });
    const expired = await requestReset(person);
    wait(60);
    expect(await reset(expired)).toMatchObject({ reason: 'LINK_INVALID' });

    await person.browser.post('sign-in', { email, password: PASSWORD });
    const [unused, token] = [await requestReset(person), await requestReset(person)];
    const inOtherTenant = await joinedQuietly(email);
    expect((await person.request('{ me { id } }')).status).toBe(200);
    expect(await from('192.0.2.2').post('accept-invitation', { token, name: 'X', password: PASSWORD })).toMatchObject({
      reason: 'LINK_INVALID',
    });
    expect(await reset(token)).toMatchObject({ isSignedIn: true, user: { email } });
    for (const dead of [token, unused]) expect(await reset(dead)).toMatchObject({ reason: 'LINK_INVALID' });
    expect((await person.request('{ me { id } }')).status).toBe(401);
    expect((await inOtherTenant.request('{ me { id } }')).status).toBe(200);
    expect(await signIn(email, PASSWORD)).toMatchObject({ tenantId: inOtherTenant.tenantId });
    expect(await signIn(email, OTHER_PASSWORD)).toMatchObject({ tenantId: person.tenantId });
  });

  test('a busy tenant that has the same address holds up no reset in another', async () => {
    const email = newAddress();
    const people = [await joinedQuietly(email), await joinedQuietly(email)];
    const linkCounts = () => Promise.all(people.map(({ user }) => linkCount(user.id)));
    for (const [index, whileBusy] of [
      [0, 1],
      [2, 1],
    ].entries()) {
      const lock = await holdHeadLock(world, people[index]!.tenantId);
      await from('192.0.2.5').post('request-reset', { email });
      await eventually(async () => expect(await linkCounts()).toEqual(whileBusy)).finally(lock.release);
      await eventually(async () => expect(await linkCounts()).toEqual([index + 1, index + 1]));
    }
  });

  test('a reset leaves a code still owed, and lets that browser past the throttle to give it', async () => {
    const person = await joinedQuietly();
    const { id, email } = person.user;
    await world.sql('UPDATE users SET has_codes = true WHERE id = $1', [id]);
    await times(15, () => from('192.0.2.4').post('sign-in', { email, password: 'a guess' }));
    const browser = from('192.0.2.4');
    const password = OTHER_PASSWORD;
    expect(await browser.post('reset-password', { token: await requestReset(person), password })).toMatchObject({
      status: 200,
      isSignedIn: false,
    });
    expect(await browser.state()).toMatchObject({ signedIn: false });
    expect(await from('192.0.2.4').post('sign-in', { email, password })).toMatchObject({ status: 429 });
    expect(await browser.post('sign-in', { email, password })).toMatchObject({ reason: 'CODE_NEEDED' });
  });

  test('a stranger can neither flood a mailbox nor tell whose it is', async () => {
    const { user } = await joinedQuietly();
    const server = await world.startServer({ clock });
    const replies = await times(12, (index) =>
      new Browser(server.url).post('request-reset', { email: index % 2 ? user.email : newAddress() }),
    );
    expect(replies).toEqual(Array(12).fill({ status: 200 }));
    // It finishes what it has answered for.
    await server.close();
    expect(await linkCount(user.id)).toBe(3);
  });
});
