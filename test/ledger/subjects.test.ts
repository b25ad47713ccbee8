import { analyseWhileSmall, rowsRead, stopAutovacuum, trade } from '../planner/support';
import { usd } from '../support/firm';
import { testUnlessOnCitus } from '../support/skipping';
import { useWorld } from '../support/world';

const world = useWorld();

test('a transaction names the invoices and payments that it changed, and no others', async () => {
  const firm = await world.newFirm();
  const customerId = (await firm.customer()).id;
  const [first, second, third] = [
    await firm.invoice({ customerId }),
    await firm.invoice({ customerId }),
    await firm.invoice({ customerId }),
  ];
  const invoiceIds = [first.id, second.id];
  await firm.mutate('recordPayment', { customerId, amount: usd('200'), externalId: 'both', invoiceIds });
  const entries = ['DEBIT', 'CREDIT'].map((direction) => ({ accountCode: 'cash', direction, amount: usd('1') }));
  await firm.mutate('postTransaction', { description: 'Manual', entries });
  await firm.mutate('recordPayment', { customerId, amount: usd('5'), externalId: 'advance' });
  await firm.mutate('issueCreditNote', { invoiceId: third.id });

  const journal = await firm.list(
    'transactions',
    'invoices(first: 5) { nodes { name: number } } payments(first: 5) { nodes { name: externalId } }',
  );
  const names = journal.map(({ invoices, payments }) => [...invoices.nodes, ...payments.nodes].map(({ name }) => name));
  expect(names.reverse()).toEqual([
    ['INV-000001'],
    ['INV-000002'],
    ['INV-000003'],
    ['INV-000002', 'INV-000001', 'both'],
    [],
    ['advance'],
    ['INV-000003'],
  ]);
});

// The coordinator does not count the rows that workers read.
testUnlessOnCitus(
  'they are found without reading other movements or transactions, though no index has their transaction',
  async () => {
    await stopAutovacuum(world);
    const firm = await world.newFirm();
    await analyseWhileSmall(world, firm);
    await trade(world, firm, 300);
    const read = () =>
      firm.query('{ transactions(first: 2) { nodes { invoices { nodes { id } } payments { nodes { id } } } } }');
    expect(await rowsRead(world.server, read, 'movements')).toBeLessThan(20);
    expect(await rowsRead(world.server, read, 'ledger_transactions')).toBeLessThan(20);
  },
);
