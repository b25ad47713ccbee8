import { createRecurringInvoice } from '../../src/features/recurring/create-recurring-invoice';
import { LINES, newSchedule, useClockedWorld } from '../recurring/schedules';
import { rowsRead, stopAutovacuum, writeAll } from './support';

const { world, newFirmOn, workOn } = useClockedWorld();

test("in a tenant newer than the statistics, neither issuing a period nor a page reads all of the tenant's schedules", async () => {
  await stopAutovacuum(world);
  const older = await newFirmOn('2031-01-01');
  await newSchedule(older, { startsOn: '2031-01-01' });
  await workOn(older, '2031-01-01');
  await world.sql('ANALYZE');

  const firm = await world.newFirm();
  const first = await newSchedule(firm, { startsOn: '2031-01-01', interval: 'WEEK' });
  const yearly = { customerId: (await firm.customer()).id, lines: LINES, interval: 'YEAR', startsOn: '2031-01-01' };
  await writeAll(world, firm, createRecurringInvoice, Array(600).fill(yearly));
  const { customerId } = await newSchedule(firm, { startsOn: '2031-01-01' });
  await firm.mutate('archiveCustomer', { customerId });
  await workOn(firm, '2031-01-01');
  await (await newSchedule(firm, { startsOn: '2032-01-01' })).change('pause');

  const page = (args: string) => () =>
    firm.query(`{ recurringInvoices(first: 5, ${args}) { nodes { template { title } } } }`);
  const works = {
    issuing: () => workOn(firm, '2031-01-08'),
    next: page('orderBy: { key: NEXT_ON, direction: ASC }'),
    paused: page('status: PAUSED'),
    ofCustomer: page(`customerId: "${first.customerId}"`),
    failed: () => firm.list('failedRecurringPeriods'),
    billed: () => first.read('periods { nodes { id } } invoices { nodes { recurringInvoice { id } } }'),
  };
  const tooMany = [];
  for (const [name, work] of Object.entries(works)) {
    const count = await rowsRead(world.server, work);
    if (count > 200) tooMany.push(`${name}: ${count}`);
  }
  expect(tooMany).toEqual([]);
  expect(await first.billed()).toHaveLength(2);
});
