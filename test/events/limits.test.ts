import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { MAX_MESSAGE_BYTES } from '../../src/features/events/api/subscription-routes';
import { Callers, MAX_SOCKETS_PER_KEY, MAX_SOCKETS_PER_TENANT } from '../../src/features/events/subscriptions/callers';
import { HEARTBEAT_MS } from '../../src/features/events/subscriptions/socket';
import { MAX_SUBSCRIPTIONS_PER_SOCKET } from '../../src/features/events/subscriptions/subscription-server';
import { withNewKey } from '../access/keys';
import { eventually } from '../support/eventually';
import type { Firm } from '../support/firm';
import { useWorld } from '../support/world';
import { cursorNow, EVENTS, openSocket, subscribe } from './socket';

const world = useWorld();
let firm: Firm;
beforeAll(async () => {
  firm = await world.newFirm();
});

test('a socket needs a valid key, under either header name in any case', async () => {
  for (const parameters of [
    {},
    { authorization: 42 },
    { authorization: `Bearer ${firm.apiKey.slice(0, -8)}00000000` },
  ]) {
    const socket = await openSocket(firm);
    expect(await socket.initialise(parameters)).toBe(false);
    expect(await socket.closed).toEqual({ code: 4403, reason: expect.stringContaining('key') });
  }
  for (const parameters of [{ Authorization: `bearer ${firm.apiKey}` }, { 'X-API-Key': firm.apiKey }]) {
    expect(await (await openSocket(firm)).initialise(parameters)).toBe(true);
  }
});

test('revoking a key closes its idle socket on another server, and so does expiry', async () => {
  let aheadMs = 0;
  const server = await world.startServer({ clock: () => new Date(Date.now() + aheadMs) });
  const revoked = await withNewKey(firm);
  const expiring = await withNewKey(firm, { expiresAt: new Date(Date.now() + 3_600_000).toISOString() });
  const [first, second] = [await openSocket(revoked.on(server)), await openSocket(expiring.on(server))];
  expect([await first.initialise(), await second.initialise()]).toEqual([true, true]);

  await firm.mutate('revokeApiKey', { apiKeyId: revoked.keyId });
  expect((await first.closed).code).toBe(4403);
  expect(second.socket.readyState).toBe(second.socket.OPEN);
  aheadMs = 3_600_000;
  expect((await second.closed).code).toBe(4403);
});

test.each([
  ['{ eventCursor }', {}, 'BAD_REQUEST', 'over HTTP'],
  [
    'mutation { createCustomer(idempotencyKey: "k", input: { name: "N" }) { replayed } }',
    {},
    'BAD_REQUEST',
    'over HTTP',
  ],
  ['subscription {', {}, 'GRAPHQL_PARSE_FAILED', 'Syntax'],
  ['subscription { nothing }', {}, 'GRAPHQL_VALIDATION_FAILED', 'nothing'],
  ['subscription A { events { cursor } } subscription B { events { cursor } }', {}, 'BAD_REQUEST', 'operationName'],
  [EVENTS, { after: 'nonsense' }, 'BAD_USER_INPUT', 'cursor'],
  [EVENTS, { after: 7 }, 'BAD_USER_INPUT', '$after'],
  [EVENTS, { types: ['invoice.payed'] }, 'BAD_USER_INPUT', 'invoice.paid'],
])('operation %# is refused with its cause', async (query, variables, code, cause) => {
  expect(await subscribe(firm, variables, query).failure).toMatchObject([
    { message: expect.stringContaining(cause), extensions: { code, retryable: false } },
  ]);
});

test("another tenant's cursor is refused, and so is one past the end", async () => {
  const beyond = Buffer.from(`Event ${firm.tenantId} 999999`).toString('base64url');
  for (const after of [await cursorNow(await world.newFirm()), beyond]) {
    expect(await subscribe(firm, { after }).failure).toMatchObject([{ extensions: { code: 'BAD_USER_INPUT' } }]);
  }
});

test('limits on cost and the quota apply as over HTTP', async () => {
  const invoices = (inner: string) => `invoices(first: 250) { nodes { customer { ${inner} } } }`;
  const costly = `subscription { events { node { subject { ... on Customer { ${invoices(invoices(invoices('id')))} } } } } }`;
  expect(await subscribe(firm, {}, costly).failure).toMatchObject([{ extensions: { retryable: false } }]);

  const limited = await withNewKey(firm, { requestsPerMinute: 1 });
  const failure = await Promise.race([subscribe(limited).failure, subscribe(limited).failure]);
  expect(failure).toMatchObject([{ extensions: { code: 'RATE_LIMITED', retryable: true } }]);
});

test('a document that does not parse is charged too', async () => {
  const limited = await withNewKey(firm, { requestsPerMinute: 1 });
  const failures = await Promise.all([1, 2].map(() => subscribe(limited, {}, 'subscription {').failure));
  expect(failures.map(([{ extensions }]) => extensions.code).sort()).toEqual(['GRAPHQL_PARSE_FAILED', 'RATE_LIMITED']);
});

test('a socket has a limited number of subscriptions, and an idle one that ends makes room', async () => {
  const { send, messages, initialise } = await openSocket(firm);
  await initialise();
  const payload = { query: EVENTS, variables: { after: await cursorNow(firm) } };
  for (let id = 0; id <= MAX_SUBSCRIPTIONS_PER_SOCKET; id++) send({ type: 'subscribe', id: String(id), payload });
  await firm.customer();
  const idsOf = (type: string) => messages.filter((message) => message.type === type).map(({ id }) => id);
  await eventually(() => expect(idsOf('next')).toHaveLength(MAX_SUBSCRIPTIONS_PER_SOCKET));
  expect(idsOf('error')).toEqual([String(MAX_SUBSCRIPTIONS_PER_SOCKET)]);

  send({ type: 'complete', id: '0' });
  send({ type: 'subscribe', id: 'later', payload });
  await eventually(() => expect(idsOf('next')).toContain('later'));
});

test('a key has a limited number of sockets', async () => {
  const reader = await withNewKey(firm);
  const sockets = [];
  for (let count = 0; count <= MAX_SOCKETS_PER_KEY; count++) {
    const socket = await openSocket(reader);
    expect(await socket.initialise()).toBe(count < MAX_SOCKETS_PER_KEY);
    sockets.push(socket);
  }
  expect((await sockets.at(-1)!.closed).code).toBe(1013);
  expect(await (await openSocket(firm)).initialise()).toBe(true);

  sockets[0]!.socket.close();
  await eventually(async () => expect(await (await openSocket(reader)).initialise()).toBe(true));
});

test('so has a tenant, however many keys it has', async () => {
  const callers = new Callers(world.server.services);
  const admit = ({ apiKey }: Firm) =>
    callers.admit({ kind: 'key', secret: apiKey }, new AbortController().signal, jest.fn());
  for (let count = 0; count < MAX_SOCKETS_PER_TENANT; count += MAX_SOCKETS_PER_KEY) {
    const reader = await withNewKey(firm);
    await Promise.all(Array.from({ length: MAX_SOCKETS_PER_KEY }, () => admit(reader)));
  }
  await expect(admit(firm)).rejects.toThrow(`A tenant may have ${MAX_SOCKETS_PER_TENANT} sockets`);
  await admit(await world.newFirm());
  await callers.stop();
});

test('a client that leaves a ping unanswered is dropped at the next, and one that answers stays', async () => {
  const intervals = jest.spyOn(globalThis, 'setInterval');
  const { socket, initialise, send, closed } = await openSocket(firm);
  await initialise();
  const beat = intervals.mock.calls.find(([, delayMs]) => delayMs === HEARTBEAT_MS)![0] as () => void;
  intervals.mockRestore();

  for (let count = 0; count < 2; count++) {
    beat();
    await once(socket, 'ping');
    // Answered only after the server has read the pong before it.
    send({ type: 'ping' });
    await once(socket, 'message');
  }
  beat();
  beat();
  expect((await closed).code).toBe(1006);
});

test('a socket that is silent, too long-winded or off the protocol is closed', async () => {
  const silent = await openSocket(firm);
  const [large, garbled, early] = [await openSocket(firm), await openSocket(firm), await openSocket(firm)];
  large.socket.send('x'.repeat(MAX_MESSAGE_BYTES + 1));
  garbled.socket.send('not JSON');
  early.send({ type: 'subscribe', id: '1', payload: { query: EVENTS } });
  const closes = await Promise.all([silent, large, garbled, early].map(({ closed }) => closed));
  expect(closes.map(({ code }) => code)).toEqual([4408, 1009, 4400, 4401]);
});

test('a client that asks without reading is dropped', async () => {
  const { socket, send, initialise } = await openSocket(firm);
  await initialise();
  socket.on('error', () => undefined).pause();
  const payload = { text: 'x'.repeat(60_000) };
  await eventually(() => {
    if (socket.bufferedAmount === 0) for (let count = 0; count < 100; count++) send({ type: 'ping', payload });
    expect(socket.readyState).not.toBe(socket.OPEN);
  }, 25_000);
});

test('an ordinary request that offers HTTP/2 is answered', async () => {
  const headers = {
    authorization: `Bearer ${firm.apiKey}`,
    'content-type': 'application/json',
    connection: 'Upgrade, HTTP2-Settings',
    upgrade: 'h2c',
  };
  const sent = request(`${firm.url}/graphql`, { method: 'POST', headers });
  sent.end(JSON.stringify({ query: '{ __typename }', variables: { padding: 'x'.repeat(200_000) } }));
  const [response] = await once(sent, 'response');
  expect(await json(response)).toEqual({ data: { __typename: 'Query' } });
});

test('a subscription over HTTP is told to use a socket', async () => {
  expect((await firm.request(EVENTS)).errors).toMatchObject([{ message: expect.stringContaining('WebSocket') }]);
});
