import { useWorld } from '../support/world';

const world = useWorld();

test.each([
  ['INV-', ' inv-000001 '],
  ['Rč-', 'rč-000001'],
  ['Счёт-', 'Счёт-000001'],
])('an invoice with the prefix %s is found by "%s"', async (invoicePrefix, search) => {
  const firm = await world.newFirm();
  await firm.mutate('updateTenant', { invoicePrefix });
  const [{ id }] = [await firm.invoice(), await firm.invoice()];

  const query = 'query ($search: String) { invoices(filter: { search: $search }) { nodes { id } } }';
  expect((await firm.query(query, { search })).invoices.nodes).toEqual([{ id }]);
});
