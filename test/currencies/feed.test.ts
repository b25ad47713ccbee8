import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { todaysEuroRates } from '../../src/features/currencies/feed/download';
import { fetchExchangeRates } from '../../src/features/currencies/feed/fetch-rates';
import { eventually } from '../support/eventually';
import type { Firm } from '../support/firm';
import { isDue, runOnce } from '../support/jobs';
import { useWorld } from '../support/world';
import { ecbXml, storedRates } from './books';

const world = useWorld();
const MONDAY = ecbXml({ '2024-01-15': { USD: '1.25' } });

let reply: { status: number; body: string; hangs?: boolean };
let requestCount: number;
let now: Date;
const source = createServer((_request, response) => {
  requestCount++;
  response.writeHead(reply.status).write(reply.body);
  if (!reply.hangs) response.end();
});

beforeAll(() => once(source.listen(0, '127.0.0.1'), 'listening'));
afterAll(() => source.close());
beforeEach(() => {
  [reply, requestCount, now] = [{ status: 200, body: MONDAY }, 0, new Date('2024-01-15T16:00:00Z')];
});

function startServer(worker = false) {
  const env = { QUITTANCE_EXCHANGE_RATES_URL: `http://127.0.0.1:${(source.address() as AddressInfo).port}/rates.xml` };
  return world.startServer({ env, clock: () => now, worker: worker && [fetchExchangeRates] });
}

async function subscriber(server: { url: string }, currency = 'EUR') {
  const firm = (await world.newFirm({ currency })).on(server);
  await firm.mutate('configureExchangeRateFeed', { isEnabled: true });
  return firm;
}

async function feedOf(firm: Firm) {
  const select = 'isAvailable isEnabled nextFetchAt lastFetch { at error changed latestOn }';
  return (await firm.query(`{ exchangeRateFeed { ${select} } }`)).exchangeRateFeed;
}

test('without a URL it is unavailable, and no worker takes it up', async () => {
  expect(await feedOf(await world.newFirm())).toEqual({
    isAvailable: false,
    isEnabled: false,
    nextFetchAt: null,
    lastFetch: null,
  });
  expect(fetchExchangeRates.isEnabled?.(world.server.services.settings)).toBe(false);
});

test('one request serves every tenant that turned it on, and no other', async () => {
  const server = await startServer(true);
  const silent = await world.newFirm({ currency: 'EUR' });
  const [euro, dollar, dinar] = [
    await subscriber(server),
    await subscriber(server, 'USD'),
    await subscriber(server, 'KWD'),
  ];
  for (const firm of [euro, dollar, dinar]) {
    await eventually(async () => expect((await feedOf(firm)).lastFetch).not.toBeNull());
  }

  expect(await Promise.all([euro, dollar, dinar, silent].map(storedRates))).toEqual([
    ['USD 2024-01-15 1.25'],
    ['EUR 2024-01-15 0.8'],
    [],
    [],
  ]);
  expect(await feedOf(euro)).toEqual({
    isAvailable: true,
    isEnabled: true,
    nextFetchAt: '2024-01-16T15:30:00.000Z',
    lastFetch: { at: '2024-01-15T16:00:00.000Z', error: null, changed: 1, latestOn: '2024-01-15' },
  });
  expect((await feedOf(dinar)).lastFetch.error).toContain('no rate for KWD');
  expect(requestCount).toBe(1);
  await server.close();
});

test('a failure is shown and tried again after an hour, each day is fetched anew, and turning it off stops that', async () => {
  const server = await startServer();
  const firm = await subscriber(server);
  const runAt = async (time: string) => {
    now = new Date(time);
    const wasDue = await isDue(server.services, fetchExchangeRates, firm.tenantId);
    await runOnce(server.services, fetchExchangeRates, firm.tenantId);
    return [wasDue, requestCount, (await feedOf(firm)).lastFetch.error];
  };
  const failure = 'The source answered with status 503.';

  reply.status = 503;
  expect(await runAt('2024-01-15T16:00Z')).toEqual([true, 1, failure]);
  reply.status = 200;
  expect(await runAt('2024-01-15T16:59Z')).toEqual([false, 1, failure]);
  expect(await runAt('2024-01-15T17:00Z')).toEqual([true, 2, null]);
  reply.body = ecbXml({ '2024-01-16': { USD: '1.3' } });
  expect(await runAt('2024-01-16T15:29Z')).toEqual([false, 2, null]);
  expect(await runAt('2024-01-16T15:30Z')).toEqual([true, 3, null]);
  await firm.mutate('configureExchangeRateFeed', { isEnabled: false });
  expect(await runAt('2024-01-17T15:30Z')).toEqual([false, 3, null]);
  expect(await storedRates(firm)).toEqual(['USD 2024-01-16 1.3', 'USD 2024-01-15 1.25']);
});

test('a source that stops sending is given up after a minute', async () => {
  const { services } = await startServer();
  reply.hangs = true;
  const timers = jest.spyOn(globalThis, 'setTimeout');
  const rates = todaysEuroRates(services, new AbortController().signal);
  const [endOfMinute] = timers.mock.calls.find(([, delay]) => delay === 60_000)!;
  timers.mockRestore();
  await once(source, 'request');
  endOfMinute();
  await expect(rates).rejects.toThrow('The source took more than 60 seconds.');
});

test('an answer that is no file of rates stores nothing, and says so', async () => {
  const server = await startServer();
  const firm = await subscriber(server);
  for (const body of ['<!DOCTYPE html><html><p>Sign in</html>', '{"USD":1.25}', '', MONDAY.slice(0, -30)]) {
    reply.body = body;
    now = new Date(now.getTime() + 3_600_000);
    await runOnce(server.services, fetchExchangeRates, firm.tenantId);
    expect((await feedOf(firm)).lastFetch.error).toBe("The source did not send a readable file of the ECB's rates.");
  }
  expect([requestCount, await storedRates(firm)]).toEqual([4, []]);
});
