import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { Client } from 'pg';
import { eventually } from '../support/eventually';
import { Browser, PASSWORD } from '../support/people';
import { useWorld } from '../support/world';

const world = useWorld();

/** A way to the test's database that can be cut. */
async function startRelay() {
  const { host, port, user, password, database } = new Client(world.databaseUrl);
  const sockets = new Set<Socket>();
  let isUp = true;
  const server = createServer((caller) => {
    if (!isUp) return void caller.destroy();
    const target = host.startsWith('/') ? connect(`${host}/.s.PGSQL.${port}`) : connect(port, host);
    for (const socket of [caller, target]) sockets.add(socket.on('error', () => socket.destroy()));
    caller.pipe(target).pipe(caller);
  }).listen(0, '127.0.0.1');
  await once(server.unref(), 'listening');
  const login = `${user}:${encodeURIComponent(password ?? '')}`;
  return {
    url: `postgres://${login}@127.0.0.1:${(server.address() as AddressInfo).port}/${database}`,
    setUp(value: boolean) {
      isUp = value;
      if (!isUp) for (const socket of sockets) socket.destroy();
    },
  };
}

test('readiness follows the database, and an outage is not mistaken for a bad key', async () => {
  const relay = await startRelay();
  const token = 'a-token-for-metrics';
  const server = await world.startServer({ databaseUrl: relay.url, env: { QUITTANCE_METRICS_TOKEN: token } });
  const firm = (await world.newFirm()).on(server);
  const statusOf = async (path: string) => (await firm.withKey(token).fetch(path)).status;
  expect(await statusOf('/readyz')).toBe(200);

  relay.setUp(false);
  expect([await statusOf('/readyz'), await statusOf('/healthz'), await statusOf('/metrics')]).toEqual([503, 200, 200]);
  expect(await firm.request('{ tenant { id } }')).toMatchObject({
    status: 503,
    errors: [{ extensions: { code: 'UNAVAILABLE', retryable: true } }],
  });
  // Its first statement, which counts the guess, runs outside any transaction.
  const signIn = await new Browser(server.url).post('sign-in', { email: 'someone@example.com', password: PASSWORD });
  expect(signIn).toMatchObject({ status: 503, code: 'UNAVAILABLE' });

  relay.setUp(true);
  await eventually(async () => expect(await statusOf('/readyz')).toBe(200));
  await eventually(() => firm.query('{ tenant { id } }'));
});
