import { addDays, parseDay } from '../../src/platform/values/dates';
import type { Firm } from '../support/firm';
import { useWorld } from '../support/world';
import { firmWithRates, problemsOf, rateEvents, ratesOf, storedRates } from './books';

const world = useWorld();

async function applying(firm: Firm, days: string[]) {
  const fields = days.map((on, n) => `d${n}: exchangeRate(currency: "USD", on: "${on}")`);
  return Object.values(await firm.query(`{ ${fields.join(' ')} }`));
}

test('a rate applies from its day, until a later one or for 35 days', async () => {
  const firm = await firmWithRates(world, 'EUR', 'USD 2024-01-01 1.10', 'USD 2024-01-10 1.05', 'JPY 2024-01-11 160');
  const days = ['2023-12-31', '2024-01-01', '2024-01-09', '2024-01-10', '2024-02-14', '2024-02-15'];
  expect(await applying(firm, days)).toEqual([null, '1.1', '1.1', '1.05', '1.05', null]);
  expect(
    await firm.query(`{
      hasExchangeRates
      own: exchangeRate(currency: "EUR", on: "2024-01-01")
      exchangeRatesOn(on: "2024-02-15") { currency on rate }
    }`),
  ).toEqual({
    hasExchangeRates: true,
    own: '1',
    exchangeRatesOn: [{ currency: 'JPY', on: '2024-01-11', rate: '160' }],
  });
});

test('rates are listed latest first, filtered and paged', async () => {
  const firm = await firmWithRates(world, 'EUR', 'USD 2024-01-01 1.1', 'JPY 2024-01-01 160', 'USD 2024-01-02 1.2');
  const page = async (args: string) =>
    (await firm.query(`{ exchangeRates(${args}) { nodes { rate } pageInfo { endCursor } totalCount } }`)).exchangeRates;
  const first = await page('first: 2');
  expect(first).toMatchObject({ nodes: [{ rate: '1.2' }, { rate: '1.1' }], totalCount: 3 });
  expect((await page(`after: "${first.pageInfo.endCursor}"`)).nodes).toEqual([{ rate: '160' }]);
  expect((await page('currency: "USD", through: "2024-01-01"')).nodes).toEqual([{ rate: '1.1' }]);
  expect((await page('from: "2024-01-02"')).nodes).toEqual([{ rate: '1.2' }]);
});

test('each change is logged with the old rate and the new, and what changes nothing is not', async () => {
  const firm = await firmWithRates(world, 'EUR', 'USD 2024-01-01 1.10');
  const same = await firm.mutate('setExchangeRates', ratesOf('USD 2024-01-01 1.1000', 'USD 2024-01-01 1.1'));
  const change = () => firm.mutate('setExchangeRates', ratesOf('USD 2024-01-01 1.2'), { key: 'change' });
  const changed = await change();
  const removed = await firm.mutate('removeExchangeRates', { from: '2024-01-01', through: '2024-01-01' });
  expect([same.changed, changed.changed, removed.changed]).toEqual([0, 1, 1]);
  expect(await change()).toMatchObject({ replayed: true, changed: 1 });

  const rate = { currency: 'USD', on: '2024-01-01' };
  expect((await rateEvents(firm)).map(({ changes }) => changes)).toEqual([
    [{ ...rate, old: null, new: '1.1' }],
    [{ ...rate, old: '1.1', new: '1.2' }],
    [{ ...rate, old: '1.2', new: null }],
  ]);
  expect(await storedRates(firm)).toEqual([]);
  expect(await problemsOf(world, firm)).toEqual([]);
});

test.each([
  [['USD 2024-01-01 0'], 'above zero'],
  [['USD 2024-01-01 -1.1'], 'above zero'],
  [['USD 2024-01-01 1000000000000'], 'at most 12 digits'],
  [['USD 2024-01-01 1.1', 'EUR 2024-01-01 1'], "EUR is the tenant's own currency"],
  [['USD 2024-01-01 1.1', 'USD 2024-01-01 1.2'], 'USD has two rates on 2024-01-01: 1.1 and 1.2.'],
])('%j is refused whole', async (rates, message) => {
  const firm = await firmWithRates(world, 'EUR');
  expect((await firm.attempt('setExchangeRates', ratesOf(...rates))).userErrors).toMatchObject([
    { code: 'INVALID_INPUT', message: expect.stringContaining(message) },
  ]);
  expect(await storedRates(firm)).toEqual([]);
});

test("the tenant's currency is fixed while there are rates", async () => {
  const firm = await firmWithRates(world, 'EUR', 'USD 2024-01-01 1.10');
  expect(await firm.refusal('updateTenant', { currency: 'GBP' })).toBe('INVALID_INPUT');
  await firm.mutate('updateTenant', { currency: 'EUR', name: 'Renamed' });
  await firm.mutate('removeExchangeRates', { currency: 'USD', from: '2024-01-01', through: '2024-01-01' });
  await firm.mutate('updateTenant', { currency: 'GBP' });
});

test('two servers that change one rate at once log one unbroken history', async () => {
  const firm = await firmWithRates(world, 'EUR');
  const other = firm.on(await world.startServer());
  const set = (rate: number) => (rate % 2 ? firm : other).mutate('setExchangeRates', ratesOf(`USD 2024-01-01 ${rate}`));
  await Promise.all([1, 2, 3, 4, 5, 6].map(set));
  const changes = (await rateEvents(firm)).flatMap((event) => event.changes);
  expect(changes.map(({ old }) => old)).toEqual([null, ...changes.slice(0, 5).map((change) => change.new)]);
  expect(await problemsOf(world, firm)).toEqual([]);
});

test.each([
  ['UPDATE exchange_rates SET rate = 2 WHERE tenant_id = $1', 'exchange rates'],
  ['DELETE FROM exchange_rates WHERE tenant_id = $1', 'exchange rates'],
  ["UPDATE tenants SET currency = 'USD' WHERE id = $1", 'exchange rates'],
  ["INSERT INTO exchange_rates VALUES ($1, 'JPY', '2024-01-01', 160, 'ECB')", 'number of exchange rates'],
])('verify finds %s', async (sql, check) => {
  const firm = await firmWithRates(world, 'EUR', 'USD 2024-01-01 1.10');
  await world.tamper(sql, [firm.tenantId]);
  expect((await problemsOf(world, firm))[0]).toMatchObject({ check });
});

describe('with the books closed through 31 March', () => {
  const closedThrough = '2024-03-31';
  const days = Array.from({ length: 91 }, (_, offset) => addDays(parseDay('2024-01-01'), offset));
  const set = (...rates: string[]) =>
    ['setExchangeRates', ratesOf(...rates.map((rate) => `USD 2024-${rate}`))] as const;
  const remove = (from: string, through = from) =>
    ['removeExchangeRates', { from: `2024-${from}`, through: `2024-${through}` }] as const;

  test.each([
    ['a rate is changed', ['01-01 1.1'], set('01-01 1.2'), false],
    ['another takes over from it on its last day', ['01-01 1.1'], set('02-05 1.2'), false],
    ['another follows once it is too old', ['01-01 1.1'], set('02-06 1.2'), true],
    ['one comes before the first', ['01-10 1.1'], set('01-01 1.2'), true],
    ['the rate that applies is repeated', ['01-01 1.1'], set('01-20 1.10'), true],
    ['one call fills a gap, day after day', [], set('01-01 1.1', '01-02 1.2', '03-31 1.3'), true],
    ['one of several alters a day', ['03-01 1.1'], set('01-01 1.2', '03-31 1.3'), false],
    ['one is set on the first open day', ['03-20 1.1'], set('04-01 1.2'), true],
    ['the only rate is removed', ['01-01 1.1'], remove('01-01'), false],
    ['an earlier rate would take over', ['03-01 1.1', '03-31 1.2'], remove('03-31'), false],
    ['an equal earlier rate would take over', ['03-01 1.1', '03-20 1.1'], remove('03-20'), true],
    ['an equal one would take over, and lapse', ['01-01 1.1', '01-20 1.1'], remove('01-20'), false],
    ['it would lapse as the next begins', ['01-01 1.1', '01-20 1.1', '02-06 1.2'], remove('01-20'), true],
    ['it would lapse a day before the next', ['01-01 1.1', '01-20 1.1', '02-07 1.2'], remove('01-20'), false],
    ['it would lapse within those removed', ['01-01 1.1', '01-20 1.1', '02-01 1.1'], remove('01-02', '02-01'), false],
    ['the open rates are removed', ['03-20 1.1', '04-01 1.2'], remove('04-01', '12-31'), true],
  ])('%s', async (_name, stored, [mutation, input], isAccepted) => {
    const firm = await firmWithRates(world, 'EUR', ...stored.map((rate) => `USD 2024-${rate}`));
    await firm.mutate('closePeriod', { through: closedThrough });
    const [before, storedBefore] = [await applying(firm, days), await storedRates(firm)];

    expect(await firm.refusal(mutation, input)).toBe(isAccepted ? undefined : 'PERIOD_CLOSED');
    expect((await applying(firm, days)).map((rate, day) => before[day] && rate)).toEqual(before);
    expect(String(await storedRates(firm)) !== String(storedBefore)).toBe(isAccepted);
  });
});
