import { auditServer } from 'graphql-http';
import { eventually } from '../support/eventually';
import { useWorld } from '../support/world';

const ORIGIN = 'https://shop.example';
const TOKEN = 'a-token-for-metrics';
const world = useWorld({ env: { QUITTANCE_CORS_ORIGINS: ORIGIN, QUITTANCE_METRICS_TOKEN: TOKEN } });

function preflight(url: string, origin: string) {
  const headers = {
    origin,
    'access-control-request-method': 'POST',
    'access-control-request-headers': 'authorization',
  };
  return fetch(`${url}/graphql`, { method: 'OPTIONS', headers });
}

test('every MUST of the graphql-http audit passes', async () => {
  const firm = await world.newFirm();
  const results = await auditServer({
    url: `${firm.url}/graphql`,
    fetchFn: (url: string, init: RequestInit) => firm.fetch(String(url).slice(firm.url.length), init),
  });
  const musts = results.filter(({ name }) => name.startsWith('MUST'));
  expect(musts.length).toBeGreaterThan(10);
  expect(musts.filter(({ status }) => status !== 'ok').map(({ name }) => name)).toEqual([]);
});

test('CORS is open to the listed origins alone, and off by default', async () => {
  const allowed = await preflight(world.server.url, ORIGIN);
  expect(allowed.status).toBe(204);
  expect(Object.fromEntries(allowed.headers)).toMatchObject({
    'access-control-allow-origin': ORIGIN,
    'access-control-allow-headers': 'authorization',
  });
  expect(allowed.headers.has('access-control-allow-credentials')).toBe(false);

  const byDefault = await world.startServer();
  for (const refused of [await preflight(world.server.url, `${ORIGIN}.other`), await preflight(byDefault.url, ORIGIN)])
    expect(refused.headers.has('access-control-allow-origin')).toBe(false);
});

test('a page can read a refusal and its headers', async () => {
  const { status, headers } = await fetch(`${world.server.url}/graphql`, { headers: { origin: ORIGIN } });
  expect([status, headers.get('access-control-allow-origin')]).toEqual([401, ORIGIN]);
  expect(headers.get('access-control-expose-headers')).toMatch(/retry-after.*x-ratelimit-remaining/);
});

test.each(['/graphql?query={__typename}', '/graphql', '/healthz', '/nothing'])(
  '%s has security headers',
  async (path) => {
    const { headers } = await (await world.newFirm()).fetch(path);
    expect(Object.fromEntries(headers)).toMatchObject({
      'x-content-type-options': 'nosniff',
      'x-frame-options': 'DENY',
      'referrer-policy': 'no-referrer',
      'content-security-policy': expect.stringContaining("default-src 'none'"),
    });
  },
);

test('HTTPS is insisted on only where the public URL has it', async () => {
  const behindTls = await world.startServer({ env: { QUITTANCE_PUBLIC_URL: 'https://books.example' } });
  expect((await fetch(`${behindTls.url}/healthz`)).headers.has('strict-transport-security')).toBe(true);
  expect((await fetch(`${world.server.url}/healthz`)).headers.has('strict-transport-security')).toBe(false);
});

test('a subscription over HTTP is told where to go', async () => {
  const { status, errors } = await (await world.newFirm()).request('subscription { events { cursor } }');
  expect([status, errors[0].message]).toEqual([400, expect.stringContaining('WebSocket')]);
});

test("a reply's id finds its log lines, which hold no secret", async () => {
  const firm = await world.newFirm();
  await world.sql('ALTER TABLE refunds RENAME TO elsewhere');
  const reply = await firm
    .request('{ refunds { nodes { id } } }')
    .finally(() => world.sql('ALTER TABLE elsewhere RENAME TO refunds'));
  expect(reply.errors[0].extensions).toEqual({ code: 'INTERNAL_SERVER_ERROR', retryable: true });

  await eventually(() =>
    expect(world.server.logs.filter(({ reqId }) => reqId === reply.headers.get('x-request-id'))).toMatchObject([
      { msg: 'unexpected error' },
      { msg: 'answered', route: '/graphql', status: 200, tenantId: firm.tenantId },
    ]),
  );
  expect(JSON.stringify(world.server.logs)).not.toContain(firm.apiKey);
});

test("metrics are the operator's, and name no tenant", async () => {
  const server = await world.startServer({ env: { QUITTANCE_METRICS_TOKEN: TOKEN } });
  const firm = (await world.newFirm()).on(server);
  for (let copy = 0; copy < 3; copy++) await firm.mutate('createCustomer', { name: 'Same' }, { key: 'same' });

  expect((await fetch(`${server.url}/metrics`)).status).toBe(401);
  expect((await firm.fetch('/metrics')).status).toBe(401);
  const metrics = await (await firm.withKey(TOKEN).fetch('/metrics')).text();
  expect(metrics.split('\n')).toEqual(
    expect.arrayContaining([
      'quittance_commands_total{operation="createCustomer",outcome="recorded"} 1',
      'quittance_commands_total{operation="createCustomer",outcome="replayed"} 2',
      'quittance_request_duration_seconds_count{route="/graphql",status="200"} 3',
      'quittance_batch_size_count 3',
      'quittance_write_queue_length 0',
      'quittance_outbox_lag_seconds 0',
    ]),
  );
  expect(metrics).not.toContain(firm.tenantId);
  expect(
    (
      await firm
        .on(await world.startServer())
        .withKey(TOKEN)
        .fetch('/metrics')
    ).status,
  ).toBe(404);
});
