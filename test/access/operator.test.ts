import { eventually } from '../support/eventually';
import { runCli } from '../support/process';
import { useWorld } from '../support/world';

const world = useWorld();
const tenant = (...args: string[]) => runCli(['tenant', ...args], { DATABASE_URL: world.productUrl });

test('`tenant list` shows every tenant, and keeps a name from steering the terminal', async () => {
  const { tenantId } = await world.newFirm({ name: 'Red \u001b[31m firm', requestsPerMinute: 77 });
  expect(JSON.parse((await tenant('list', '--json')).stdout)).toContainEqual(
    expect.objectContaining({ id: tenantId, requestsPerMinute: 77 }),
  );
  const { stdout } = await tenant('list');
  expect(stdout).toContain(tenantId);
  expect(stdout).not.toContain('\u001b');
});

test('`tenant set-quota` frees a throttled tenant on a running server', async () => {
  const firm = await world.newFirm({ requestsPerMinute: 1 });
  await eventually(async () => expect((await firm.request('{ __typename }')).status).toBe(429));
  expect((await tenant('set-quota', '--tenant', firm.tenantId, '--requests-per-minute', '1,200')).code).toBe(0);
  const { headers } = await eventually(async () => {
    const reply = await firm.request('{ __typename }');
    expect(reply.status).toBe(200);
    return reply;
  });
  expect([headers.get('x-ratelimit-limit'), headers.get('x-ratelimit-remaining')]).toEqual(['1200', '1199']);
});

test('`tenant admin-key` lets a tenant revoke the key that it lost', async () => {
  const lost = await world.newFirm();
  const apiKeyId = (await lost.query('{ viewer { id } }')).viewer.id;
  const { apiKey } = JSON.parse((await tenant('admin-key', '--tenant', lost.tenantId, '--json')).stdout);
  expect((await lost.withKey(apiKey).mutate('revokeApiKey', { apiKeyId })).apiKey.revokedAt).not.toBeNull();
});

test('an unknown tenant is named', async () => {
  expect(await tenant('admin-key', '--tenant', 'ten_none')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('There is no tenant ten_none'),
  });
});
