import { offerSetUp } from '../../src/features/people/set-up/links';
import { Browser, invite, join, PASSWORD, tokenIn } from '../support/people';
import { World } from '../support/world';

const FORM = {
  firmName: ' Example  Studio ',
  currency: 'eur',
  timeZone: 'europe/berlin',
  name: 'First Admin',
  email: ' Owner@Example.com',
  password: PASSWORD,
};
const DEAD = { status: 400, reason: 'LINK_INVALID' };

// A link is offered only by a database with one tenant.
let world: World;
beforeEach(() => (world = new World()).open({}));
afterEach(() => world.close());

const offer = () => offerSetUp(world.server.services);
const newToken = async () => tokenIn((await offer())!);
const setUp = (token: string, changes = {}, url = world.server.url) =>
  new Browser(url).post('set-up', { token, ...FORM, ...changes });

test('a link outlasts mistakes and restarts, and then makes one admin however many use it at once', async () => {
  const firm = await world.newFirm();
  const [token, ofNextStart] = [await newToken(), await newToken()];
  const dayLater = await world.startServer({ clock: () => new Date(Date.now() + 24 * 3_600_000) });
  expect(await setUp(token, {}, dayLater.url)).toMatchObject(DEAD);
  for (const wrong of ['', firm.apiKey, token.replace(/.$/, (last) => (last === '0' ? '1' : '0'))])
    expect(await setUp(wrong)).toMatchObject(DEAD);
  const mistakes = { firmName: ' ', currency: 'euro', timeZone: 'CET', name: '', email: 'owner', password: 'short' };
  for (const [field, text] of Object.entries(mistakes))
    expect(await setUp(token, { [field]: text })).toMatchObject({ status: 400, field });
  expect(await firm.list('events')).toEqual([]);

  const replies = await Promise.all([setUp(token), setUp(token), setUp(ofNextStart)]);
  const [first, ...late] = replies.sort((one, other) => one.status - other.status);
  expect(late).toMatchObject([DEAD, DEAD]);
  expect(await firm.query('{ tenant { name currency timeZone } }')).toEqual({
    tenant: { name: 'Example Studio', currency: 'EUR', timeZone: 'Europe/Berlin' },
  });
  expect(await firm.list('users', 'id email role status')).toEqual([
    { id: first.user.id, email: 'owner@example.com', role: 'ADMIN', status: 'ACTIVE' },
  ]);
  expect(await firm.list('events', 'type actorName')).toEqual(
    ['user.joined', 'tenant.updated', 'user.signed_in'].map((type) => ({ type, actorName: 'First Admin' })),
  );
  expect(await new Browser(firm.url).post('sign-in', FORM)).toMatchObject({ status: 200 });
  expect(await offer()).toBeUndefined();
});

test("it takes over an invitation, but no one's account", async () => {
  const firm = await world.newFirm();
  const token = await newToken();
  const { user } = await join(firm, 'READER');
  const invitation = await invite(firm, 'READER');
  expect(await setUp(token, { email: user.email })).toMatchObject({ status: 400, field: 'email' });
  expect(await setUp(token, { email: invitation.user.email })).toMatchObject({
    user: { id: invitation.user.id, role: 'ADMIN' },
  });
  expect(await new Browser(firm.url).post('link', invitation)).toMatchObject(DEAD);
});

test('it ends when an admin joins by another way, and none is offered among several tenants', async () => {
  const firm = await world.newFirm();
  const token = await newToken();
  await world.newFirm();
  expect(await offer()).toBeUndefined();
  await join(firm, 'ADMIN');
  expect(await new Browser(firm.url).post('set-up-link', { token })).toMatchObject(DEAD);
  expect(await setUp(token)).toMatchObject(DEAD);
});
