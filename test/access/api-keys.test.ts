import { eventually } from '../support/eventually';
import { useWorld } from '../support/world';
import { withNewKey } from './keys';

const world = useWorld();
const VIEWER = '{ viewer { id role customer { id } } }';

test('a secret is shown once and stored nowhere', async () => {
  const firm = await world.newFirm();
  const input = { name: 'Shop', role: 'WRITER', expiresAt: '2999-01-01T00:00:00Z' };
  const select = 'secret apiKey { id prefix requestsPerMinute }';
  const first = await firm.mutate('createApiKey', input, { key: 'k', select });
  const again = await firm.mutate('createApiKey', input, { key: 'k', select });

  expect(first.secret.startsWith(first.apiKey.prefix)).toBe(true);
  expect(again).toMatchObject({ replayed: true, secret: null, apiKey: first.apiKey });
  expect(await firm.withKey(first.secret).query(VIEWER)).toEqual({
    viewer: { id: first.apiKey.id, role: 'WRITER', customer: null },
  });
  const stored = await world.sql('SELECT k::text FROM api_keys k UNION ALL SELECT o::text FROM outcomes o');
  expect(JSON.stringify([stored, world.server.logs])).not.toContain(first.secret.slice(-30));
  expect(await firm.refusal('createApiKey', { ...input, expiresAt: '2998-01-01T00:00:00Z' }, { key: 'k' })).toBe(
    'IDEMPOTENCY_KEY_REUSED',
  );
});

test.each([
  [{ requestsPerMinute: 1_001 }, 'INVALID_INPUT', 'requestsPerMinute'],
  [{ requestsPerMinute: 0 }, 'INVALID_INPUT', 'requestsPerMinute'],
  [{ expiresAt: '2001-01-01T00:00:00Z' }, 'INVALID_INPUT', 'expiresAt'],
  [{ name: ' ' }, 'INVALID_INPUT', 'name'],
  [{ customerId: 'cus_none' }, 'NOT_FOUND', 'customerId'],
  [{ customerId: '' }, 'NOT_FOUND', 'customerId'],
  [{ customerId: 'cus_none', role: 'WRITER' }, 'INVALID_INPUT', 'role'],
])('a key with %j is refused', async (input, code, field) => {
  const firm = await world.newFirm({ requestsPerMinute: 1_000 });
  expect(await firm.attempt('createApiKey', { name: 'Key', role: 'READER', ...input })).toMatchObject({
    secret: null,
    apiKey: null,
    userErrors: [{ code, field: ['input', field] }],
  });
});

test('a revoked key stops working on every server', async () => {
  const firm = await world.newFirm();
  const reader = await withNewKey(firm);
  const callers = [reader, reader.on(await world.startServer())];
  for (const caller of callers) await caller.query(VIEWER);

  const { apiKey } = await firm.mutate('revokeApiKey', { apiKeyId: reader.keyId });
  for (const caller of callers) await eventually(async () => expect((await caller.request(VIEWER)).status).toBe(401));
  expect((await firm.mutate('revokeApiKey', { apiKeyId: reader.keyId })).apiKey.revokedAt).toBe(apiKey.revokedAt);
});

test('a key stops working at the instant when it expires', async () => {
  const expiresAt = new Date('2999-01-01T00:00:00Z');
  let now = new Date(expiresAt.getTime() - 1);
  const reader = (await withNewKey(await world.newFirm(), { expiresAt })).on(
    await world.startServer({ clock: () => now }),
  );
  expect((await reader.request(VIEWER)).status).toBe(200);
  now = expiresAt;
  expect(await reader.request(VIEWER)).toMatchObject({
    status: 401,
    errors: [{ extensions: { code: 'UNAUTHENTICATED', retryable: false } }],
  });
});

test('the last admin key cannot be revoked', async () => {
  const firm = await world.newFirm();
  const firstId = (await firm.query(VIEWER)).viewer.id;
  expect(await firm.refusal('revokeApiKey', { apiKeyId: firstId })).toBe('INVALID_INPUT');

  const second = await withNewKey(firm, { role: 'ADMIN' });
  const { a, b } = await firm.query(
    `mutation ($a: ID!, $b: ID!) {
      a: revokeApiKey(idempotencyKey: "a", input: { apiKeyId: $a }) { userErrors { code } }
      b: revokeApiKey(idempotencyKey: "b", input: { apiKeyId: $b }) { userErrors { code } }
    }`,
    { a: firstId, b: second.keyId },
  );
  expect([a.userErrors, b.userErrors]).toEqual([[], [{ code: 'INVALID_INPUT' }]]);
});
