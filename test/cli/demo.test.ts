import { Firm } from '../support/firm';
import { verifyAll } from '../support/operator';
import { runCli } from '../support/process';
import { useWorld } from '../support/world';

const world = useWorld({ worker: true, env: { QUITTANCE_SECRET_KEY: '' } });

test('demo makes a tenant of its own, with varied books that verify', async () => {
  const DATABASE_URL = world.databaseUrl;
  const other = await world.newFirm();
  const { tenantId, apiKey } = JSON.parse((await runCli(['demo', '--json'], { DATABASE_URL })).stdout);
  const demo = new Firm(world.server.url, apiKey, tenantId);

  const statuses = new Set((await demo.list('invoices', 'status')).map(({ status }) => status));
  expect([...statuses]).toEqual(expect.arrayContaining(['DRAFT', 'SENT', 'OVERDUE', 'PAID', 'CREDITED', 'CANCELLED']));
  const lines = new Set((await demo.list('bankLines', 'status')).map(({ status }) => status));
  expect([...lines].sort()).toEqual(['MATCHED', 'UNMATCHED']);
  expect(await demo.list('failedRecurringPeriods', 'failureCode')).toEqual([{ failureCode: 'CUSTOMER_ARCHIVED' }]);
  const atStripe = new Set((await demo.list('stripeBalanceTransactions', 'status')).map(({ status }) => status));
  expect([...atStripe].sort()).toEqual(['BOOKED', 'IN_TRANSIT', 'WAITING']);
  const { stripeBalances } = await demo.query('{ stripeBalances { difference { amount } } }');
  expect(stripeBalances).toEqual([{ difference: { amount: '0.00' } }]);
  expect(await demo.list('spreadsheetImports', 'kind status added notes')).toEqual([
    { kind: 'OPENING_BALANCES', status: 'COMPLETED', added: 2, notes: [] },
    { kind: 'OPEN_INVOICES', status: 'COMPLETED', added: 1, notes: [] },
    { kind: 'CUSTOMERS', status: 'COMPLETED', added: 1, notes: [] },
  ]);
  const holds = new Set((await demo.list('holds', 'status')).map(({ status }) => status));
  expect([...holds].sort()).toEqual(['CAPTURED', 'EXPIRED', 'OPEN', 'RELEASED']);
  expect(await demo.list('users', 'name status hasPassword')).toEqual([
    { name: null, status: 'INVITED', hasPassword: false },
    { name: 'Bookkeeper', status: 'ACTIVE', hasPassword: false },
    { name: 'Billing clerk', status: 'ACTIVE', hasPassword: false },
  ]);
  const { events } = await demo.query('{ events(types: ["invoice.sent"], first: 1) { nodes { actorName } } }');
  expect(events.nodes).toEqual([{ actorName: 'Billing clerk' }]);
  expect(await other.list('invoices')).toEqual([]);
  await verifyAll(DATABASE_URL);
});
