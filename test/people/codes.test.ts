import { codeFor, enrol } from '../support/codes';
import { foundInDump } from '../support/dump';
import { eventually } from '../support/eventually';
import type { Firm } from '../support/firm';
import { Browser, join, PASSWORD } from '../support/people';
import { runCli } from '../support/process';
import { type TestServer, useWorld } from '../support/world';

let now = new Date();
const clock = () => now;
const wait = (seconds: number) => void (now = new Date(now.getTime() + seconds * 1000));
const inSeconds = (seconds: number) => new Date(now.getTime() + seconds * 1000);

const world = useWorld({ clock });
let second: TestServer;
beforeAll(async () => void (second = await world.startServer({ clock })));

const WRONG = { status: 400, reason: 'WRONG_CODE', field: 'code' };
const SIGNED_IN = { status: 200, isSignedIn: true };

async function enrolled(admin: Firm, role = 'WRITER', email?: string) {
  const person = await join(admin, role, { email });
  const codes = await enrol(person.browser, now);
  wait(60);
  return { person, ...person.user, ...codes };
}

function signIn(email: string, code?: string, { url }: { url: string } = world.server, tenantId?: string) {
  return new Browser(url).post('sign-in', { email, password: PASSWORD, code, tenantId });
}

async function eventsAboutCodes(firm: Firm) {
  const events = await firm.list('events', 'type actor');
  return events.filter(({ type }) => type.includes('code')).map(({ type, actor }) => [type, actor]);
}

test("the tests' app gives the codes in RFC 6238", () => {
  const secret = 'GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ';
  const codes = [59, 1_111_111_109, 20_000_000_000].map((seconds) => codeFor(secret, new Date(seconds * 1000)));
  expect(codes).toEqual(['287082', '081804', '353130']);
});

test('setting codes up takes the password and a code of the latest secret, and ends every other session', async () => {
  const firm = await world.newFirm({ name: 'Smith & Co: Büro' });
  const { browser, user } = await join(firm, 'READER', { email: 'a+b@example.com' });
  const elsewhere = new Browser(firm.url);
  await elsewhere.post('sign-in', { email: user.email, password: PASSWORD });
  const before = new Browser(firm.url, {}, new Map(browser.cookies));
  expect(await new Browser(firm.url).post('codes/begin')).toMatchObject({ status: 401 });
  expect(await browser.post('codes/confirm', { code: '123456', password: PASSWORD })).toMatchObject({ status: 400 });

  const replaced = await browser.post('codes/begin');
  const { secret, uri } = await browser.post('codes/begin');
  expect(secret).toMatch(/^[A-Z2-7]{32}$/);
  const issuer = 'Smith%20%26%20Co%20B%C3%BCro';
  expect(uri).toBe(
    `otpauth://totp/${issuer}:a%2Bb%40example.com?issuer=${issuer}&secret=${secret}&algorithm=SHA1&digits=6&period=30`,
  );
  expect(await signIn(user.email)).toMatchObject(SIGNED_IN);

  const confirm = (code: string, password = PASSWORD) => browser.post('codes/confirm', { code, password });
  expect(await confirm(codeFor(secret, now), 'not the password')).toMatchObject({ status: 400, field: 'password' });
  expect(await confirm(codeFor(replaced.secret, now))).toMatchObject({ status: 400, field: 'code' });
  const { recoveryCodes } = await confirm(codeFor(secret, now));
  expect(new Set(recoveryCodes).size).toBe(10);

  expect(await browser.state()).toMatchObject({ codes: { enabled: true, required: false, recoveryCodesLeft: 10 } });
  for (const ended of [before, elsewhere]) expect(await ended.state()).toMatchObject({ signedIn: false });
  expect(await browser.post('codes/begin')).toMatchObject({ status: 400, message: expect.stringContaining('already') });
  expect(await signIn(user.email, codeFor(secret, now))).toMatchObject(WRONG);

  const secrets = [secret, replaced.secret, ...recoveryCodes, recoveryCodes[0].replaceAll('-', '')];
  expect(await foundInDump(world.databaseUrl, [...secrets, user.email])).toEqual([user.email]);
  expect(secrets.filter((each) => JSON.stringify(world.server.logs).includes(each))).toEqual([]);
});

test('a code works within a step of its time, for its own user, and spends the earlier ones', async () => {
  const ours = await enrolled(await world.newFirm());
  const otherFirm = await world.newFirm();
  const { email, secret } = ours;
  const theirs = await enrolled(otherFirm, 'ADMIN', email);
  const attempt = (code?: string) => signIn(email, code, world.server, ours.person.tenantId);
  wait(600);

  const browser = new Browser(world.server.url);
  const body = { email, password: PASSWORD, tenantId: ours.person.tenantId };
  expect(await browser.post('sign-in', body)).toMatchObject({ status: 401, reason: 'CODE_NEEDED' });
  expect(browser.cookies.size).toBe(0);
  const wrongPassword = { ...body, password: 'not the password', code: codeFor(secret, now) };
  expect(await browser.post('sign-in', wrongPassword)).not.toHaveProperty('reason');

  const [late, early] = [codeFor(secret, inSeconds(-60)), codeFor(secret, inSeconds(60))];
  for (const code of [late, early, codeFor(theirs.secret, now), theirs.recoveryCodes[0], ' ', '1234567'])
    expect(await attempt(code)).toMatchObject(WRONG);
  expect(await attempt(codeFor(secret, inSeconds(-30)).replace(/.../, ' $& '))).toMatchObject(SIGNED_IN);
  expect(await attempt(codeFor(secret, inSeconds(30)))).toMatchObject(SIGNED_IN);
  expect(await attempt(codeFor(secret, now))).toMatchObject(WRONG);
});

test('a code or a recovery code that two servers get at once signs in one caller', async () => {
  const { person, email, secret, recoveryCodes } = await enrolled(await world.newFirm());
  const asTyped = ` ${recoveryCodes[0]!.toUpperCase().replaceAll('-', ' ').replaceAll('0', 'O').replaceAll('1', 'l')}`;
  for (const code of [codeFor(secret, now), asTyped]) {
    const servers = [world.server, second, world.server, second, world.server, second];
    const replies = await Promise.all(servers.map((server) => signIn(email, code, server)));
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 400, 400, 400, 400, 400]);
  }
  expect(await person.browser.state()).toMatchObject({ codes: { recoveryCodesLeft: 9 } });
});

test('ten wrong codes over all servers stop even the right one, but not a recovery code', async () => {
  const { email, secret, recoveryCodes } = await enrolled(await world.newFirm());
  const stale = codeFor(secret, inSeconds(-600));
  const servers = Array.from({ length: 12 }, (_, index) => (index % 2 ? second : world.server));
  const replies = await Promise.all(servers.map((server) => signIn(email, stale, server)));
  expect(replies.map(({ status }) => status).sort()).toEqual([...Array(10).fill(400), 429, 429]);
  wait(1_700);
  expect(await signIn(email, codeFor(secret, now))).toMatchObject({
    status: 429,
    message: expect.stringContaining('recovery code'),
  });
  expect(await signIn(email, recoveryCodes[0])).toMatchObject(SIGNED_IN);
  expect(await signIn(email, codeFor(secret, now))).toMatchObject(SIGNED_IN);
});

test('new recovery codes and turning codes off each take the password and a code', async () => {
  const firm = await world.newFirm();
  const { person, id, email, secret, recoveryCodes } = await enrolled(firm);
  const send = (route: string, code?: string, password = PASSWORD) => person.browser.post(route, { code, password });
  for (const route of ['codes/renew', 'codes/turn-off']) {
    expect(await send(route, codeFor(secret, now), 'not the password')).toMatchObject({ field: 'password' });
    expect(await send(route, 'not a code')).toMatchObject(WRONG);
    expect(await send(route)).toMatchObject({ status: 400, field: 'code' });
  }

  const copy = new Browser(person.url, {}, new Map(person.browser.cookies));
  const renewed = await send('codes/renew', codeFor(secret, now));
  expect(await copy.state()).toMatchObject({ signedIn: false });
  expect(await signIn(email, recoveryCodes[0])).toMatchObject(WRONG);
  expect(await send('codes/turn-off', renewed.recoveryCodes[0])).toMatchObject({ status: 200 });
  expect(await person.browser.state()).toMatchObject({ codes: { enabled: false, recoveryCodesLeft: 0 } });
  expect(await signIn(email)).toMatchObject(SIGNED_IN);
  const types = ['codes_enabled', 'recovery_codes_renewed', 'recovery_code_used', 'codes_disabled'];
  expect((await eventsAboutCodes(firm)).sort()).toEqual(types.map((type) => [`user.${type}`, id]).sort());
});

test('where codes are required, a session without them opens nothing but the way to set them up', async () => {
  const firm = await world.newFirm();
  const person = await join(firm, 'ADMIN');
  const statusOf = async (server: TestServer) =>
    (await person.on(server).fetch('/graphql?query={me{id}}', { headers: { 'apollo-require-preflight': '1' } })).status;
  expect(await statusOf(second)).toBe(200);
  const select = 'tenant { requiresCodes }';
  expect(await firm.mutate('requireCodes', { required: true }, { select })).toMatchObject({
    tenant: { requiresCodes: true },
  });
  expect(await statusOf(world.server)).toBe(401);
  await eventually(async () => expect(await statusOf(second)).toBe(401));
  expect(await person.browser.state()).toMatchObject({ mustEnrol: true, codes: { required: true } });

  const { recoveryCodes } = await enrol(person.browser, now);
  expect(await statusOf(second)).toBe(200);
  await person.browser.post('codes/turn-off', { code: recoveryCodes[0], password: PASSWORD });
  expect(await statusOf(second)).toBe(401);
  await firm.mutate('requireCodes', { required: false }, { select });
  expect(await statusOf(world.server)).toBe(200);
});

test("an admin or the operator resets someone's codes, and a removed person's are gone", async () => {
  const firm = await world.newFirm();
  const [admin, clerk, leaver] = [await enrolled(firm, 'ADMIN'), await enrolled(firm), await enrolled(firm)];
  const select = 'user { hasCodes }';
  await expect(admin.person.mutate('resetCodes', { userId: admin.id }, { select })).rejects.toThrow('your own codes');
  await admin.person.mutate('resetCodes', { userId: clerk.id }, { select });
  await admin.person.mutate('removeUser', { userId: leaver.id }, { select });
  const command = ['user', 'reset-codes', '--tenant', firm.tenantId, '--email', admin.email.toUpperCase()];
  expect(await runCli(command, world.environment)).toMatchObject({ code: 0 });

  for (const { person, email } of [admin, clerk]) {
    expect(await person.browser.state()).toMatchObject({ signedIn: false });
    expect(await signIn(email)).toMatchObject(SIGNED_IN);
  }
  expect(await world.sql('SELECT FROM enrolments WHERE tenant_id = $1', [firm.tenantId])).toEqual([]);
  expect(await eventsAboutCodes(firm)).toEqual(
    expect.arrayContaining([admin.id, 'operator'].map((actor) => ['user.codes_reset', actor])),
  );
});

test('without the key, codes cannot be set up or required, and a password is still not enough', async () => {
  const firm = await world.newFirm();
  const { email, secret, recoveryCodes } = await enrolled(firm);
  const keyless = await world.startServer({ env: { QUITTANCE_SECRET_KEY: '' }, clock });
  const { browser } = (await join(firm, 'READER')).on(keyless);
  expect(await browser.state()).toMatchObject({ codes: { available: false } });
  expect((await browser.post('codes/begin')).message).toContain('set QUITTANCE_SECRET_KEY');
  await expect(firm.on(keyless).mutate('requireCodes', { required: true }, { select: '' })).rejects.toThrow(
    'set QUITTANCE_SECRET_KEY',
  );

  expect(await signIn(email, undefined, keyless)).toMatchObject({ reason: 'CODE_NEEDED' });
  expect((await signIn(email, codeFor(secret, now), keyless)).message).toContain('Enter a recovery code');
  expect(await signIn(email, recoveryCodes[0], keyless)).toMatchObject(SIGNED_IN);
});
