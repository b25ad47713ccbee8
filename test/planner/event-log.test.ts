import { createCustomer } from '../../src/features/customers/create-customer';
import type { Firm } from '../support/firm';
import { useWorld } from '../support/world';
import { rowsRead, stopAutovacuum, trade, writeAll } from './support';

const world = useWorld();
let firm: Firm;

beforeAll(async () => {
  await stopAutovacuum(world);
  firm = await world.newFirm();
  const customers = Array.from({ length: 2_000 }, (_, index) => ({ name: 'Customer', metadata: { index } }));
  await writeAll(world, firm, createCustomer, customers);
  await world.sql('ANALYZE');
});

test("a page of events reads only its own events' metadata", async () => {
  const read = async () => {
    const { recentEvents } = await firm.query('{ recentEvents(first: 5) { nodes { data } } }');
    expect(recentEvents.nodes[0].data.metadata).toEqual({ index: expect.any(Number) });
  };
  expect(await rowsRead(world.server, read, 'metadata')).toBeLessThan(10);
});

test.each(['events', 'recentEvents'])('%s finds rare types without reading the log', async (list) => {
  await firm.mutate('updateTenant', { name: list });
  const read = async () => {
    const reply = await firm.query(`{ ${list}(types: ["tenant.updated", "period.closed"]) { nodes { type } } }`);
    expect(reply[list].nodes).toContainEqual({ type: 'tenant.updated' });
  };
  expect(await rowsRead(world.server, read, 'events')).toBeLessThan(10);
});

test('a page of a type that was once common reads neither all of that type nor all that came after it', async () => {
  const { customerIds } = await trade(world, firm, 300, { customerCount: 1 });
  await world.sql('ANALYZE');
  const read = async () => {
    const { recentEvents } = await firm.query(
      '{ recentEvents(types: ["customer.created", "period.closed"], first: 5) { nodes { type data } } }',
    );
    expect(recentEvents.nodes).toMatchObject(Array(5).fill({ type: 'customer.created' }));
    expect(recentEvents.nodes[0].data.id).toBe(customerIds[0]);
  };
  expect(await rowsRead(world.server, read, 'events')).toBeLessThan(20);
});
