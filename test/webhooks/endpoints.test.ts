import { MAX_ENDPOINTS } from '../../src/features/webhooks/create-webhook-endpoint';
import { MAX_SECRETS_IN_USE } from '../../src/features/webhooks/rotate-webhook-secret';
import { withNewKey } from '../access/keys';
import { mutationText } from '../support/firm';
import { ALLOW_LOOPBACK, type Receiver, useReceivers } from '../support/receiver';
import { useWorld } from '../support/world';

const world = useWorld({ env: ALLOW_LOOPBACK });
const startReceiver = useReceivers();
let receiver: Receiver;
let url: string;
beforeAll(async () => {
  receiver = await startReceiver();
  url = receiver.url;
});

test('an endpoint is created, changed, listed and deleted', async () => {
  const firm = await world.newFirm();
  const { endpoint, secret } = await firm.mutate('createWebhookEndpoint', {
    url: ` ${url}\n`,
    eventTypes: ['invoice.paid'],
  });
  expect(endpoint).toMatchObject({ url, eventTypes: ['invoice.paid'], enabled: true });
  expect(Buffer.from(secret.replace(/^whsec_/, ''), 'base64')).toHaveLength(32);

  const endpointId = endpoint.id;
  const changed = await firm.mutate('updateWebhookEndpoint', { endpointId, enabled: false, description: 'Shop' });
  expect(changed).toMatchObject({
    secret: null,
    endpoint: { url, eventTypes: ['invoice.paid'], enabled: false, description: 'Shop' },
  });
  await firm.mutate('updateWebhookEndpoint', { endpointId, eventTypes: null, url: null });
  expect(await firm.query('{ webhookEndpoints { url eventTypes enabled } }')).toEqual({
    webhookEndpoints: [{ url, eventTypes: null, enabled: false }],
  });

  await firm.mutate('deleteWebhookEndpoint', { endpointId });
  expect(await firm.query('{ webhookEndpoints { id } }')).toEqual({ webhookEndpoints: [] });
  expect(await firm.refusal('updateWebhookEndpoint', { endpointId, enabled: true })).toBe('NOT_FOUND');
});

test('a replay returns the secret of its first answer, which is stored and logged nowhere else', async () => {
  const firm = await world.newFirm();
  const created = await firm.mutate('createWebhookEndpoint', { url }, { key: 'create' });
  const rotation = { endpointId: created.endpoint.id, overlapSeconds: 0 };
  const rotated = await firm.mutate('rotateWebhookSecret', rotation, { key: 'rotate' });
  await firm.mutate('rotateWebhookSecret', rotation);

  expect(rotated.secret).not.toBe(created.secret);
  expect(await firm.mutate('createWebhookEndpoint', { url }, { key: 'create' })).toEqual({
    ...created,
    replayed: true,
  });
  expect(await firm.mutate('rotateWebhookSecret', rotation, { key: 'rotate' })).toEqual({ ...rotated, replayed: true });
  expect(await firm.query('{ operation(idempotencyKey: "create") { result { id } } }')).toEqual({
    operation: { result: { id: created.endpoint.id } },
  });

  const rows = await world.sql('SELECT outcomes::text AS row FROM outcomes UNION ALL SELECT events::text FROM events');
  expect(JSON.stringify([rows, world.server.logs])).not.toContain('whsec_');
});

test.each([
  [{ url: 'not a url' }, 'url'],
  [{ url: 'file:///hook' }, 'url'],
  [{ url: 'http://name:password@127.0.0.1/' }, 'url'],
  [{ url: `http://127.0.0.1/${'a'.repeat(2_000)}` }, 'url'],
  [{ eventTypes: [] }, 'eventTypes'],
  [{ eventTypes: ['invoice.payed'] }, 'eventTypes'],
])('bad input %# is refused', async (input, field) => {
  const { userErrors } = await (await world.newFirm()).attempt('createWebhookEndpoint', { url, ...input });
  expect(userErrors).toMatchObject([{ code: 'INVALID_INPUT', field: ['input', field] }]);
});

test('loopback is refused unless it is listed, by address or by name, yet an earlier outcome is replayed', async () => {
  const firm = await world.newFirm();
  const { endpoint } = await firm.mutate('createWebhookEndpoint', { url }, { key: 'earlier' });
  const strict = firm.on(await world.startServer());

  for (const host of ['127.0.0.1', 'localhost', 'shop.localhost.', '2130706433']) {
    const input = { url: url.replace('127.0.0.1', host) };
    const refusal = [{ code: 'INVALID_INPUT', message: expect.stringContaining('QUITTANCE_WEBHOOK_ALLOW_CIDRS') }];
    expect((await strict.attempt('createWebhookEndpoint', input)).userErrors).toMatchObject(refusal);
    expect(await strict.refusal('updateWebhookEndpoint', { endpointId: endpoint.id, ...input })).toBe('INVALID_INPUT');
  }
  expect((await strict.mutate('createWebhookEndpoint', { url }, { key: 'earlier' })).replayed).toBe(true);
  expect(receiver.connectionCount).toBe(0);
});

test("another tenant's endpoint does not exist", async () => {
  const [owner, stranger] = [await world.newFirm(), await world.newFirm()];
  const endpointId = (await owner.mutate('createWebhookEndpoint', { url })).endpoint.id;
  for (const name of [
    'updateWebhookEndpoint',
    'deleteWebhookEndpoint',
    'rotateWebhookSecret',
    'replayWebhookDeadLetters',
  ]) {
    expect(await stranger.refusal(name, { endpointId })).toBe('NOT_FOUND');
  }
  expect(await stranger.read('WebhookEndpoint', endpointId)).toBeNull();
  expect(await owner.read('WebhookEndpoint', endpointId)).toMatchObject({ url });
});

test('endpoints and overlapping secrets are limited', async () => {
  const firm = await world.newFirm();
  const attempts = await Promise.all(
    Array.from({ length: MAX_ENDPOINTS + 3 }, () => firm.attempt('createWebhookEndpoint', { url })),
  );
  const created = attempts.filter(({ endpoint }) => endpoint);
  expect(created).toHaveLength(MAX_ENDPOINTS);

  const endpointId = created[0].endpoint.id;
  for (let inUse = 1; inUse < MAX_SECRETS_IN_USE; inUse++) await firm.mutate('rotateWebhookSecret', { endpointId });
  expect(await firm.refusal('rotateWebhookSecret', { endpointId })).toBe('INVALID_INPUT');
  expect(await firm.refusal('rotateWebhookSecret', { endpointId, overlapSeconds: 0 })).toBeUndefined();
});

test('only an ADMIN key reaches endpoints, their secrets and their deliveries', async () => {
  const admin = await world.newFirm();
  const writer = await withNewKey(admin, { role: 'WRITER' });
  const { endpoint } = await admin.mutate('createWebhookEndpoint', { url }, { key: 'by-admin' });

  const replies = [
    await writer.request('{ webhookEndpoints { url } }'),
    await writer.request('{ webhookDeliveries { nodes { id } } }'),
    await writer.request(mutationText('createWebhookEndpoint'), { key: 'by-admin', input: { url } }),
  ];
  expect(replies.map(({ errors }) => errors[0].extensions.code)).toEqual(Array(3).fill('FORBIDDEN'));
  expect(await writer.read('WebhookEndpoint', endpoint.id)).toBeNull();
  const { data } = await writer.request('{ operation(idempotencyKey: "by-admin") { result { id } } }');
  expect(JSON.stringify(data)).not.toContain(endpoint.id);
});

test("the event log says who changed an endpoint, without its URL's token, and tells only admins how", async () => {
  const admin = await world.newFirm();
  const endpointId = (await admin.mutate('createWebhookEndpoint', { url: `${url}?token=hush` })).endpoint.id;
  await admin.mutate('updateWebhookEndpoint', { endpointId, enabled: false });
  await admin.mutate('rotateWebhookSecret', { endpointId, overlapSeconds: 5 });
  await admin.mutate('deleteWebhookEndpoint', { endpointId });

  const events = await admin.list('events', 'type actor data');
  const actor = (await admin.query('{ viewer { id } }')).viewer.id;
  expect(events).toMatchObject([
    { type: 'webhook_endpoint.created', actor, data: { id: endpointId, origin: new URL(url).origin, enabled: true } },
    { type: 'webhook_endpoint.updated', actor, data: { enabled: false } },
    { type: 'webhook_endpoint.secret_rotated', actor, data: { overlapSeconds: 5 } },
    { type: 'webhook_endpoint.deleted', actor },
  ]);
  expect(JSON.stringify(events)).not.toContain('hush');
  const seen = await (await withNewKey(admin, { role: 'WRITER' })).list('events', 'data subject { id }');
  expect(seen).toEqual(Array(5).fill({ data: null, subject: null }));
});
