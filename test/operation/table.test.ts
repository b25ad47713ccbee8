import { InvoiceLine } from '../../src/features/invoices/invoice-line.entity';
import { useWorld } from '../support/world';

const world = useWorld();

// No table with such a key takes updates yet.
beforeAll(() => world.sql('DROP TRIGGER only_erasure ON invoice_lines'));

async function twoDrafts() {
  const firm = await world.newFirm();
  const lines = ['one', 'two'].map((description) => ({ description, unitPrice: '1' }));
  const ids: string[] = [(await firm.draft({ lines })).id, (await firm.draft({ lines })).id];
  const descriptions = () =>
    Promise.all(ids.map(async (id) => (await firm.read('Invoice', id, 'lines { description }')).lines));
  return { tenantId: firm.tenantId, ids, descriptions };
}

test('an update matches the whole of a key of three columns', async () => {
  const { tenantId, ids, descriptions } = await twoDrafts();
  await world.server.services.database.run('write', tenantId, async (transaction) => {
    const [firstOfA, , , secondOfB] = await transaction.findAll(InvoiceLine, 'invoiceId', ids);
    const rows = [
      { ...firstOfA!, description: 'A1' },
      { ...secondOfB!, description: 'B2' },
    ];
    await transaction.update(InvoiceLine, rows, new Set(['description'] as const));
  });
  expect(await descriptions()).toEqual([
    [{ description: 'A1' }, { description: 'two' }],
    [{ description: 'one' }, { description: 'B2' }],
  ]);
});
