import { gramsOfTerm } from '../../src/features/search/grams';
import { PlaceSet, SEGMENT_SIZE } from '../../src/features/search/place-set';
import { storeTexts } from '../search/support';
import type { Firm, Reply } from '../support/firm';
import { useWorld } from '../support/world';
import { beginErasure, dumpedRows, erase, exportOf, problemsOf } from './support';

const world = useWorld();

async function inBulk(firm: Firm, mutation: string, argument: string, type: string, inputs: object[], select = '') {
  const items = inputs.map((input) => ({ idempotencyKey: crypto.randomUUID(), input }));
  const query = `mutation ($items: [${type}!]!) { results: ${mutation}(${argument}: $items) { userErrors { message } ${select} } }`;
  const { results } = await firm.query(query, { items });
  expect(results.flatMap(({ userErrors }: Reply) => userErrors)).toEqual([]);
  return results;
}

test('more records than make a portion are all exported and erased, while the firm goes on working', async () => {
  const firm = await world.newFirm();
  const customerId = (await firm.customer({ name: 'Zelda Quixote' })).id;
  const lines = [{ description: 'For Quixote', unitPrice: '1' }];
  const drafts = Array.from({ length: 260 }, (_, index) => ({ customerId, lines, metadata: { quixote: index } }));
  for (const some of [drafts, drafts]) await inBulk(firm, 'createInvoices', 'invoices', 'NewInvoice', some);
  await storeTexts(world.server, firm);

  const files = await exportOf(firm, customerId);
  const counts = ['invoices', 'invoice-lines', 'events'].map((name) => JSON.parse(files[`${name}.json`]!).length);
  expect(counts).toEqual([520, 520, 521]);

  const goOn = await beginErasure(world.server, firm, customerId);
  await goOn(4);
  await Promise.all([goOn(), goOn(), firm.invoice(), storeTexts(world.server, firm)]);
  expect(await dumpedRows(world.databaseUrl, firm, /quixote/i)).toEqual({});
  expect(await problemsOf(world.server, firm)).toEqual([]);
});

test("the search index keeps no run of their names' letters", async () => {
  const firm = await world.newFirm();
  const customerId = (await firm.customer({ name: 'Vandersnoot' })).id;
  const addOthers = (prefix: string) =>
    world.sql(
      `INSERT INTO customers (tenant_id, id, name, created_at)
       SELECT $1, $2 || lpad(each::text, 5, '0'), 'Other', now() FROM generate_series(1, ${SEGMENT_SIZE}) AS each`,
      [firm.tenantId, prefix],
    );
  const placesOf = async (name: string) => {
    const sql = "SELECT places FROM search_grams WHERE tenant_id = $1 AND kind = 'customers' AND gram = ANY ($2)";
    const rows = await world.sql(sql, [firm.tenantId, gramsOfTerm(name)]);
    return rows.flatMap(({ places }) => PlaceSet.decode(places).members()).length;
  };
  await addOthers('cus_y');
  await storeTexts(world.server, firm);
  expect(await placesOf('VANDERSNOOT')).toBe(9);

  await firm.mutate('updateCustomer', { customerId, name: 'Quixote' });
  await addOthers('cus_z');
  await storeTexts(world.server, firm);
  expect([await placesOf('VANDERSNOOT'), await placesOf('QUIXOTE')]).toEqual([0, 5]);

  await erase(firm, customerId);
  expect(await placesOf('QUIXOTE')).toBe(0);
  expect(await problemsOf(world.server, firm)).toEqual([]);
});
