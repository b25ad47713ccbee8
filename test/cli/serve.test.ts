import { once } from 'node:events';
import { request } from 'node:http';
import { type AddressInfo, connect, createServer } from 'node:net';
import { json } from 'node:stream/consumers';
import { eventually } from '../support/eventually';
import { databaseWithTenant } from '../support/operator';
import { Browser } from '../support/people';
import { CLI, emptyDatabase, runCli, serve, sql, startProcess, stopProcesses } from '../support/process';
import { ask, sentInvoice, settle } from './requests';

const squatter = createServer();
afterEach(stopProcesses);
afterAll(() => void squatter.close());

async function serveTenant() {
  const { DATABASE_URL, apiKey } = await databaseWithTenant();
  return { ...(await serve({ DATABASE_URL })), DATABASE_URL, apiKey };
}

test.each(['superuser', 'owner'] as const)(
  'servers that start together as the %s migrate once and make one tenant',
  async (role) => {
    const DATABASE_URL = await emptyDatabase(role);
    const servers = await Promise.all([1, 2, 3].map(() => serve({ DATABASE_URL })));

    const keys = servers.flatMap(({ apiKey }) => apiKey ?? []);
    expect(keys).toHaveLength(1);
    const callers = servers.map(({ url }) => ({ url, apiKey: keys[0] }));
    const invoiceId = await sentInvoice(callers[0]!);
    const replies = await Promise.all(callers.map((caller) => settle(caller, invoiceId)));
    expect(replies.filter(({ replayed }) => !replayed)).toHaveLength(1);
    expect(new Set(replies.map(({ payment }) => payment.id)).size).toBe(1);
  },
);

test('the first start keeps the key and the link out of a log, which names the commands that make them', async () => {
  const server = await serve({ DATABASE_URL: await emptyDatabase('owner') });
  expect(await ask(server, '{ viewer { role } apiKeys { nodes { revokedAt } } }')).toEqual({
    viewer: { role: 'ADMIN' },
    apiKeys: { nodes: expect.arrayContaining([{ revokedAt: null }, { revokedAt: expect.any(String) }]) },
  });
  const { stdout, stderr } = await server.stop();
  expect(stdout + stderr).not.toMatch(/q[ku]_/);
  expect(stdout).toContain('quittance user invite --tenant');
});

test('the first start shows the admin key on a terminal, and a link that sets the firm up', async () => {
  const onTerminal = ['-c', 'import pty, sys; pty.spawn(sys.argv[1:])', process.execPath, CLI, 'serve'];
  const server = startProcess('python3', onTerminal, { DATABASE_URL: await emptyDatabase() });
  const [, url, apiKey, token] = await server.waitForOutput(/ready at (\S+)[^]*(qk_\w+)\s[^]*\1\/set-up#(\w+)\s/);
  expect(await new Browser(url!).post('set-up-link', { token })).toMatchObject({ status: 200, name: 'My company' });
  expect(await ask({ url: url!, apiKey }, '{ viewer { role } }')).toEqual({ viewer: { role: 'ADMIN' } });
  server.child.stdin.write('\x03');
  await server.exited;
});

test.each(['SIGTERM', 'SIGINT'] as const)('%s takes no new requests and finishes the one in flight', async (signal) => {
  const server = await serveTenant();
  const invoiceId = await sentInvoice(server);

  // "100 Continue" shows that the server has taken the request, whose body is then held back.
  const headers = { 'x-api-key': server.apiKey, 'content-type': 'application/json', expect: '100-continue' };
  const inFlight = request(`${server.url}/graphql`, { method: 'POST', headers });
  await once(inFlight, 'continue');
  server.child.kill(signal);
  await eventually(() => expect(fetch(`${server.url}/healthz`)).rejects.toThrow());
  server.child.kill(signal);

  const query = `mutation { settleInvoice(idempotencyKey: "k", input: { invoiceId: "${invoiceId}" }) { invoice { status } } }`;
  const [response] = await once(inFlight.end(JSON.stringify({ query })), 'response');
  expect(await json(response)).toEqual({ data: { settleInvoice: { invoice: { status: 'PAID' } } } });
  expect(await server.exited).toMatchObject({ code: 0, stderr: '' });
  expect(await sql(server.DATABASE_URL, 'SELECT FROM payments')).toHaveLength(1);
});

test('a connection that was opened and never used does not hold up the stop', async () => {
  const server = await serveTenant();
  await once(connect(Number(new URL(server.url).port), '127.0.0.1').resume(), 'connect');
  // Connections are accepted in order, so this reply shows that the server has the silent one.
  await fetch(`${server.url}/healthz`);
  expect(await server.stop()).toMatchObject({ code: 0 });
});

test('a port in use gets one line, and keeps the first key for a start that works', async () => {
  await once(squatter.listen(0, '127.0.0.1'), 'listening');
  const port = String((squatter.address() as AddressInfo).port);
  const DATABASE_URL = await emptyDatabase();
  expect(await runCli(['serve'], { DATABASE_URL, PORT: port })).toEqual({
    code: 1,
    stdout: '',
    stderr: `quittance: Cannot listen on 127.0.0.1:${port}: the port is in use. Set PORT to another.\n`,
  });
  expect((await serve({ DATABASE_URL })).apiKey).toBeDefined();
});

test('serves GraphiQL and its assets without a key, from this server alone', async () => {
  const { url } = await serveTenant();
  const page = await fetch(`${url}/graphiql`);
  expect(page.headers.get('cache-control')).toBe('no-cache');
  expect(page.headers.get('content-security-policy')).toContain("script-src 'self';");

  const links = [...(await page.text()).matchAll(/(?:src|href)="(?!data:)([^"]+)"/g)].map(([, link]) => link);
  expect(links.length).toBeGreaterThan(1);
  for (const link of links) {
    expect(link).toMatch(/^\/assets\//);
    const asset = await fetch(url + link);
    expect((await asset.text()).length).toBeGreaterThan(0);
    expect(asset.headers.get('cache-control')).toContain('immutable');
  }
  expect((await fetch(`${url}/assets/missing.js`)).status).toBe(404);
});
