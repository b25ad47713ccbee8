import { SEGMENT_SIZE } from '../../src/features/search/place-set';
import { verifyBooks } from '../../src/platform/verify/verify';
import { Random } from '../faults/random';
import { rowsRead, stopAutovacuum } from '../planner/support';
import type { Firm } from '../support/firm';
import { testUnlessOnCitus } from '../support/skipping';
import { useWorld } from '../support/world';
import { customersFound, invoicesFound, storeTexts } from './support';

const world = useWorld();

const COUNT = 2 * SEGMENT_SIZE + 300;
const TRADES = ['Bakery', 'Roofing', 'Müller', 'Dental', 'Harbour'];
const idOf = (index: number) => `cus_${String(index).padStart(9, '0')}`;
/** Oldest first. */
const names = Array.from({ length: COUNT }, (_, index) => `${TRADES[index % 5]} ${(index * 7919) % 100_003} Ltd`);

let firm: Firm;

beforeAll(async () => {
  await stopAutovacuum(world);
  firm = await world.newFirm();
  await world.sql(
    `INSERT INTO customers (tenant_id, id, name, created_at)
     SELECT $1, id, name, now() FROM unnest($2::text[], $3::text[]) AS given (id, name)`,
    [firm.tenantId, names.map((_, index) => idOf(index)), names],
  );
  // Two workers at once must not give out a place twice.
  await Promise.all([storeTexts(world.server, firm), storeTexts(world.server, firm)]);
}, 300_000);

const problems = async () => (await verifyBooks(world.server.services.database, firm.tenantId)).problems;

async function expectAsPlainSearch(search: string, written = search) {
  const expected = names.filter((name) => name.toLowerCase().includes(written.toLowerCase())).reverse();
  const query = 'query ($search: String) { customers(search: $search) { totalCount nodes { name } } }';
  const { customers } = await firm.query(query, { search });
  const nodes = expected.slice(0, 50).map((name) => ({ name }));
  expect([search, customers]).toEqual([search, { totalCount: expected.length, nodes }]);
}

test('any part of a name finds what a plain search of all names does', async () => {
  const random = new Random('parts');
  const edges = [0, SEGMENT_SIZE - 1, SEGMENT_SIZE, 2 * SEGMENT_SIZE - 1, 2 * SEGMENT_SIZE, COUNT - 1];
  for (const search of [...edges.map((index) => names[index]!), 'ltd', 'roofing', '7', '77', 'no such name']) {
    await expectAsPlainSearch(search);
  }
  await expectAsPlainSearch('mueller 12', 'müller 12');
  for (let round = 0; round < 25; round++) {
    const start = random.between(3, 9);
    await expectAsPlainSearch(
      random
        .pick(names)
        .slice(start, start + random.between(3, 9))
        .trim(),
    );
  }
});

// The coordinator does not count the rows that workers read.
testUnlessOnCitus.each(['without', 'with'])('%s statistics, a page reads few of the texts', async (statistics) => {
  if (statistics === 'with') await world.sql('ANALYZE');
  expect(await rowsRead(world.server, () => customersFound(firm, names[5]!))).toBeLessThan(1_000);
  expect(await rowsRead(world.server, () => customersFound(firm, 'ltd'))).toBeLessThan(3_000);
});

test('a customer in a full segment can change, also within a search that matches thousands', async () => {
  const kept = await firm.invoice({ customerId: idOf(6) });
  const [left, joined] = [await firm.invoice({ customerId: idOf(1) }), await firm.invoice({ customerId: idOf(2) })];
  for (const [index, name] of [
    [1, 'Tiling Ltd'],
    [2, 'New Roofing Ltd'],
  ] as const) {
    await firm.mutate('updateCustomer', { customerId: idOf(index), name });
    names[index] = name;
  }

  for (let round = 0; round < 2; round++) {
    for (const search of ['roofing', 'roofing 7919 ', 'tiling']) await expectAsPlainSearch(search.trim());
    expect(await invoicesFound(firm, 'roofing')).toEqual([joined.number, kept.number]);
    expect(await invoicesFound(firm, 'tiling')).toEqual([left.number]);
    await storeTexts(world.server, firm);
  }
  expect(await problems()).toEqual([]);
});

test('verify finds a segment that lacks a gram', async () => {
  await world.sql(
    'DELETE FROM search_grams WHERE segment = 1 AND gram = (SELECT min(gram) FROM search_grams WHERE segment = 1)',
  );
  expect(await problems()).toMatchObject([{ check: 'search', message: expect.stringContaining('misses a part') }]);
});
