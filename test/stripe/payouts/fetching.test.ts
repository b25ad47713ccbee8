import { bookStripeBalance } from '../../../src/features/stripe/payouts/book-job';
import { fetchFromStripe } from '../../../src/features/stripe/payouts/fetch-job';
import { HOLD_NOTICE, holdOutbound, releaseOutbound } from '../../../src/platform/jobs/outbound-hold';
import { eventually } from '../../support/eventually';
import { isDue, runOnce } from '../../support/jobs';
import { endSabotage, sabotage } from '../../support/sabotage';
import { LIST_BALANCE_TRANSACTIONS, READ_BALANCE } from '../stand-in/balance';
import { FIRST_DAY, useOffices } from './office';

const { open, pass, world, options } = useOffices();

test('after a restore, workers ask Stripe nothing until the hold is released', async () => {
  const { firm, funds, account } = await open();
  const { database } = world.server.services;
  funds.bill(100, 'usd');
  await holdOutbound(database);
  const worker = await world.startServer({ ...options, worker: [fetchFromStripe, bookStripeBalance] });
  await eventually(() => expect(worker.logs.map(({ msg }) => msg)).toContain(HOLD_NOTICE));
  expect(account.calls).toEqual([]);
  await releaseOutbound(database);
  await eventually(async () => expect((await firm.balances())['bank-fees']).toBe('1.00'));
  await worker.close();
});

test('three pages are booked once through failing calls, failing commits, a stalled worker and two at once', async () => {
  const office = await open();
  const { firm, funds, account } = office;
  const servers = [world.server, await world.startServer(options)].map(({ services }) => services);
  const fetchPage = () => runOnce(servers[0]!, fetchFromStripe, firm.tenantId);
  for (let cents = 1; cents <= 250; cents++) funds.bill(cents, 'usd');

  expect(await fetchPage()).toBe('now');
  account.faults.fail(LIST_BALANCE_TRANSACTIONS, 503);
  await office.work();
  expect(await office.state()).toMatchObject({
    failure: expect.stringContaining('503'),
    isFetching: false,
    fetchedAt: null,
  });
  expect(await firm.balances()).toEqual({});
  expect(await isDue(servers[0]!, fetchFromStripe, firm.tenantId)).toBe(false);
  account.faults.clear();

  pass({ minutes: 10 });
  await sabotage(world, 'stripe_balance_transactions');
  await expect(fetchPage()).rejects.toThrow();
  await endSabotage(world);

  pass({ minutes: 10 });
  const { arrived, release } = account.faults.delay(LIST_BALANCE_TRANSACTIONS);
  const stalled = fetchPage();
  await arrived;
  const idle = "SELECT FROM pg_stat_activity WHERE datname = current_database() AND state = 'idle in transaction'";
  expect(await world.sql(idle)).toEqual([]);
  pass({ minutes: 10 });
  await sabotage(world, 'stripe_balance_transactions', "NEW.status = 'BOOKED' AND NEW.amount = -125");
  await expect(office.work(servers[1])).rejects.toThrow();
  await endSabotage(world);
  await Promise.all([release(), stalled, ...servers.map((services) => office.work(services))]);

  expect(await firm.balances()).toEqual({ 'bank-fees': '313.75', 'stripe-clearing': '-313.75' });
  expect(await firm.list('transactions')).toHaveLength(250);
  expect(await office.state()).toMatchObject({ failure: null, isFetching: false });
  await office.expectSettled();
});

test('a call that hangs or loses its reply is given up, and a page that comes after the first day has moved is dropped', async () => {
  const office = await open();
  const { firm, funds, account } = office;
  const env = { ...options.env, QUITTANCE_STRIPE_TIMEOUT_SECONDS: '0.2' };
  const { services } = await world.startServer({ ...options, env });
  funds.bill(100, 'usd');
  account.faults.hang(READ_BALANCE, 1);
  account.faults.loseReply(READ_BALANCE);
  await office.work(services);
  expect(await office.state()).toMatchObject({ failure: expect.stringContaining('connection'), fetchedAt: null });
  account.faults.clear();

  pass({ days: 5 });
  await firm.mutate('configureStripePayouts', { startsOn: '2031-03-04' });
  const { arrived, release } = account.faults.delay(LIST_BALANCE_TRANSACTIONS);
  const late = runOnce(world.server.services, fetchFromStripe, firm.tenantId);
  await arrived;
  await firm.mutate('configureStripePayouts', { startsOn: FIRST_DAY });
  await Promise.all([release(), late]);
  await office.work();
  expect((await firm.balances())['bank-fees']).toBe('1.00');
});

test('a revoked key is shown without its text, and nothing is missed once there is a new one', async () => {
  const office = await open();
  const { firm, funds, account } = office;
  await office.work();
  const ending = account.apiKey.slice(-4);
  const apiKey = account.rollApiKey();
  funds.bill(100, 'usd');
  pass({ days: 10 });
  await office.work();
  const { failure } = await office.state();
  expect(failure).toContain('401');
  expect(failure).not.toContain(`*${ending}`);

  await firm.mutate('configureStripe', { apiKey, livemode: false });
  pass({ minutes: 10 });
  await office.work();
  expect((await firm.balances())['bank-fees']).toBe('1.00');
});

test('a pause calls nobody and loses nothing, and what Stripe lists very late is found from the start', async () => {
  const office = await open();
  const { firm, funds, account } = office;
  await firm.mutate('configureStripePayouts', { startsOn: FIRST_DAY, isPaused: true });
  funds.bill(100, 'usd');
  funds.lags = true;
  await office.sell();
  pass({ days: 10 });
  await office.work();
  expect(account.calls).toEqual([]);
  expect(await firm.refusal('fetchStripeBalance', {})).toBe('INVALID_INPUT');

  await firm.mutate('configureStripePayouts', { startsOn: FIRST_DAY });
  await office.work();
  funds.catchUp();
  await office.sync();
  expect((await office.comparison()).USD).toMatchObject({ inLedger: '99.00', difference: '-3.20' });
  await firm.mutate('fetchStripeBalance', { fromStart: true });
  await office.work();
  await office.expectSettled();
});

test('it cannot be turned on without an API key', async () => {
  const firm = await world.newFirm();
  const { userErrors } = await firm.attempt('configureStripePayouts', { startsOn: FIRST_DAY });
  expect(userErrors[0].message).toContain('configureStripe');
});
