import { verifyBooks } from '../../src/platform/verify/verify';
import { withNewKey } from '../access/keys';
import { eventually } from '../support/eventually';
import { Browser, invite, join, newAddress, PASSWORD, tokenIn } from '../support/people';
import { useWorld } from '../support/world';

const DAY_MS = 86_400_000;
const world = useWorld();
const ME = '{ me { email name role status hasPassword } }';

const accept = (server: { url: string }, token: string, more = {}) =>
  new Browser(server.url).post('accept-invitation', { token, name: 'The Clerk', password: PASSWORD, ...more });

test('an invited person joins, and events name them', async () => {
  const firm = await world.newFirm({ name: 'Inviting Firm' });
  const input = { email: ' Clerk@Example.COM ', role: 'WRITER' };
  const { user, invitationUrl } = await firm.mutate('inviteUser', input, { key: 'once' });
  expect(user).toMatchObject({ email: 'clerk@example.com', status: 'INVITED', name: null, hasPassword: false });
  expect(invitationUrl).toMatch(new RegExp(`^${firm.url}/invitation#\\w+$`));
  expect(await firm.mutate('inviteUser', input, { key: 'once' })).toMatchObject({
    replayed: true,
    user,
    invitationUrl: null,
  });

  const browser = new Browser(firm.url);
  const token = tokenIn(invitationUrl);
  expect(await browser.post('link', { token })).toEqual({
    status: 200,
    kind: 'INVITATION',
    email: user.email,
    tenant: { name: 'Inviting Firm' },
  });
  await browser.post('accept-invitation', { token, name: ' The\nClerk ', password: PASSWORD });
  const clerk = browser.firm();
  expect(await clerk.query(ME)).toEqual({
    me: { email: user.email, name: 'The Clerk', role: 'WRITER', status: 'ACTIVE', hasPassword: true },
  });
  expect(await firm.query(ME)).toEqual({ me: null });

  await clerk.customer();
  await browser.post('change-name', { name: 'The Bookkeeper' });
  const reader = await withNewKey(firm);
  await firm.mutate('removeUser', { userId: user.id });
  const { events } = await reader.query('{ events { nodes { type actor actorName data } } }');
  expect(events.nodes.filter(({ actor }: { actor: string }) => actor === user.id)).toEqual(
    ['user.joined', 'user.signed_in', 'customer.created', 'user.renamed'].map((type) => ({
      type,
      actor: user.id,
      actorName: 'The Bookkeeper',
      data: type === 'customer.created' ? expect.anything() : null,
    })),
  );
});

test('a link works once, even for requests that come together', async () => {
  const { token } = await invite(await world.newFirm());
  const replies = await Promise.all([1, 2, 3].map((each) => accept(world.server, token, { name: `Name ${each}` })));
  expect(replies.map(({ reason }) => reason).sort()).toEqual(['LINK_INVALID', 'LINK_INVALID', undefined]);
});

test('a wrong, replaced, expired or withdrawn link opens nothing', async () => {
  const [firm, other] = [await world.newFirm(), await world.newFirm()];
  const replaced = await invite(firm);
  const { token, user } = await invite(firm, 'WRITER', replaced.user.email);
  expect(user.id).toBe(replaced.user.id);
  const withdrawn = await invite(firm);
  await firm.mutate('removeUser', { userId: withdrawn.user.id });
  const later = await world.startServer({ clock: () => new Date(Date.now() + 7 * DAY_MS) });

  const moved = token.replace(firm.tenantId.slice(4), other.tenantId.slice(4));
  const dead = { status: 400, reason: 'LINK_INVALID' };
  for (const wrong of ['', token.slice(0, -1), moved, replaced.token, withdrawn.token, firm.apiKey])
    expect(await accept(firm, wrong)).toMatchObject(dead);
  expect(await accept(later, token)).toMatchObject(dead);
  expect(await new Browser(firm.url).post('reset-password', { token, password: PASSWORD })).toMatchObject(dead);
  expect((await firm.withKey(token).request(ME)).status).toBe(401);
  expect(await accept(firm, token)).toMatchObject({ user: { role: 'WRITER' } });
});

test('a short, common or personal password is refused, and the link stays usable', async () => {
  const { token } = await invite(
    await world.newFirm({ name: 'Harbourlight Joinery' }),
    'READER',
    'bookkeeping.desk@example.com',
  );
  const weak = [
    'x7#Kq2!mZp4',
    'password1234',
    'Internacional',
    'qwertyuiop123',
    '1q2w3e4r5t6y7u8i',
    'a'.repeat(30),
    'Quittance2024',
    'HarbourlightJoinery',
    'bookkeeping.desk@example.com',
    PASSWORD.repeat(11),
  ];
  for (const password of weak)
    expect([password, await accept(world.server, token, { password })]).toMatchObject([
      password,
      { status: 400, field: 'password' },
    ]);
  expect(await accept(world.server, token, { name: ' ' })).toMatchObject({ status: 400, field: 'name' });
  expect(await accept(world.server, token, { password: 7 })).toMatchObject({ status: 400, field: 'password' });
  expect(await accept(world.server, token, { password: `${PASSWORD} 🧾 `.repeat(8) })).toMatchObject({ status: 200 });
});

test('someone who has joined cannot be invited again, which would hand over their account', async () => {
  const firm = await world.newFirm();
  const { user } = await join(firm, 'ADMIN');
  expect(await firm.attempt('inviteUser', { email: user.email.toUpperCase(), role: 'READER' })).toMatchObject({
    invitationUrl: null,
    userErrors: [{ code: 'DUPLICATE', conflictingId: user.id }],
  });
  expect(await firm.refusal('inviteUser', { email: 'two@example.com, three@example.com', role: 'READER' })).toBe(
    'INVALID_INPUT',
  );
});

test('a removed person who is invited again has neither their password nor their session', async () => {
  const firm = await world.newFirm();
  const person = await join(firm, 'WRITER');
  const { id: userId, email } = person.user;
  const { pdfUrl } = await person.read('Invoice', (await firm.invoice()).id, 'pdfUrl');
  expect((await fetch(pdfUrl)).status).toBe(200);
  await firm.mutate('removeUser', { userId });
  expect((await fetch(pdfUrl)).status).toBe(403);
  expect(await firm.refusal('changeUserRole', { userId, role: 'ADMIN' })).toBe('INVALID_INPUT');

  const { token } = await invite(firm, 'READER', email);
  expect((await new Browser(firm.url).post('sign-in', { email, password: PASSWORD })).status).toBe(401);
  expect(await accept(firm, token)).toMatchObject({ user: { id: userId, role: 'READER' } });
  expect((await person.request(ME)).status).toBe(401);
});

test('the last admin stays, even if two remove each other at once on two servers', async () => {
  const firm = await world.newFirm();
  const first = await join(firm, 'ADMIN');
  await invite(firm, 'ADMIN', newAddress());
  const userId = first.user.id;
  expect(await first.refusal('removeUser', { userId })).toBe('INVALID_INPUT');
  expect(await firm.refusal('changeUserRole', { userId, role: 'WRITER' })).toBe('INVALID_INPUT');

  const second = await join(firm, 'ADMIN');
  const elsewhere = firm.on(await world.startServer());
  const refusals = await Promise.all([
    firm.refusal('removeUser', { userId }),
    elsewhere.refusal('changeUserRole', { userId: second.user.id, role: 'READER' }),
  ]);
  expect(refusals.sort()).toEqual(['INVALID_INPUT', undefined]);
  const users = await firm.list('users', 'role status');
  expect(users.filter(({ role, status }) => role === 'ADMIN' && status === 'ACTIVE')).toHaveLength(1);
});

test('the last admin key can go once a person is an admin', async () => {
  const firm = await world.newFirm();
  const apiKeyId = (await firm.query('{ viewer { id } }')).viewer.id;
  await join(firm, 'WRITER');
  expect(await firm.refusal('revokeApiKey', { apiKeyId })).toBe('INVALID_INPUT');
  await (await join(firm, 'ADMIN')).mutate('revokeApiKey', { apiKeyId });
  await eventually(async () => expect((await firm.request(ME)).status).toBe(401));
});

test.each([
  ['removeUser', {}],
  ['changeUserRole', { role: 'WRITER' }],
])('after %s, an admin cannot come back by a link that they were shown', async (mutation, input) => {
  const firm = await world.newFirm();
  const [leaving, staying] = [await join(firm, 'ADMIN'), await join(firm, 'ADMIN')];
  const [shown, other] = [await invite(leaving, 'ADMIN'), await invite(staying)];
  await staying.mutate(mutation, { userId: leaving.user.id, ...input });
  expect(await accept(firm, shown.token)).toMatchObject({ reason: 'LINK_INVALID' });
  const { invitationExpiresAt } = await firm.read('User', shown.user.id);
  expect(Date.parse(invitationExpiresAt)).toBeLessThanOrEqual(Date.now());
  expect(await accept(firm, other.token)).toMatchObject({ status: 200 });
});

test('`verify` finds a role that was changed with no event', async () => {
  const firm = await world.newFirm();
  const { user } = await join(firm, 'READER');
  await firm.mutate('changeUserRole', { userId: user.id, role: 'WRITER' });
  const verify = async () => (await verifyBooks(world.server.services.database, firm.tenantId)).problems;
  expect(await verify()).toEqual([]);
  await world.sql("UPDATE users SET role = 'ADMIN' WHERE id = $1", [user.id]);
  expect(await verify()).toEqual([
    { check: 'people', record: user.id, message: 'role is ADMIN, but should be WRITER' },
  ]);
});
