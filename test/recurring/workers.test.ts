import { randomUUID } from 'node:crypto';
import { issueRecurringInvoices } from '../../src/features/recurring/job';
import { verifyBooks } from '../../src/platform/verify/verify';
import { eventually } from '../support/eventually';
import type { Firm, Reply } from '../support/firm';
import { holdHeadLock } from '../support/locks';
import { LINES, newSchedule, useClockedWorld } from './schedules';

const { world, clock, setClock, newFirmOn } = useClockedWorld();

const startWorker = () => world.startServer({ clock, worker: [issueRecurringInvoices] });

async function createInBulk(firm: Firm, count: number): Promise<string[]> {
  const input = { customerId: (await firm.customer()).id, lines: LINES, interval: 'MONTH', startsOn: '2031-02-01' };
  const { created } = await firm.query(
    'mutation ($all: [NewRecurringInvoice!]!) { created: createRecurringInvoices(schedules: $all) { recurringInvoice { id } } }',
    { all: Array.from({ length: count }, () => ({ idempotencyKey: randomUUID(), input })) },
  );
  return created.map(({ recurringInvoice }: Reply) => recurringInvoice.id);
}

test('four workers that come back at once, amid pauses and ends, issue each period exactly once', async () => {
  const firm = await newFirmOn('2031-01-31');
  const ids = await createInBulk(firm, 400);
  const neighbour = await world.newFirm();
  const neighbours = await newSchedule(neighbour, { startsOn: '2031-04-01' });

  setClock('2031-04-01T00:00:00Z');
  const lock = await holdHeadLock(world, firm.tenantId);
  const workers = await Promise.all([1, 2, 3, 4].map(startWorker));
  await lock.waiters(4);
  await eventually(async () => expect(await neighbours.billed()).toHaveLength(1));
  await lock.release();
  await Promise.all(
    ids
      .slice(-40)
      .map((recurringInvoiceId, index) =>
        firm.on(workers[index % 4]!).mutate(`${index % 2 ? 'pause' : 'end'}RecurringInvoice`, { recurringInvoiceId }),
      ),
  );
  const count = async () => (await firm.query('{ invoices { totalCount } }')).invoices.totalCount;
  await eventually(async () => expect(await count()).toBeGreaterThanOrEqual(1_200));
  for (const worker of workers) await worker.close();

  const schedules = await firm.list('recurringInvoices', 'invoices(first: 4) { nodes { servicePeriod { from } } }');
  const months = ['2031-04-01', '2031-03-01', '2031-02-01'].map((from) => ({ servicePeriod: { from } }));
  expect(schedules).toEqual(ids.map(() => ({ invoices: { nodes: months } })));
  expect([await count(), await firm.balances()]).toEqual([
    1_200,
    { 'accounts-receivable': '120000.00', revenue: '120000.00' },
  ]);
  expect((await verifyBooks(world.server.services.database, firm.tenantId)).problems).toEqual([]);
  expect(workers.flatMap(({ logs }) => logs.filter(({ level }) => Number(level) >= 50))).toEqual([]);
});

test('a worker that loses its connection in the middle of a commit leaves no invoice behind, and no failure', async () => {
  const firm = await newFirmOn('2031-03-01');
  const schedule = await newSchedule(firm, { startsOn: '2031-01-01', catchUp: true });
  await schedule.change('pause');
  const blocker = await world.connect();
  await blocker.query('BEGIN; LOCK invoice_summaries IN SHARE MODE');
  const worker = await startWorker();
  const blocked = `
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND cardinality(pg_blocking_pids(pid)) > 0`;
  await eventually(async () => expect(await world.sql(blocked)).not.toEqual([]));
  await blocker.query('COMMIT');

  const issued = [1, 2, 3].map((n) => ({ failureCount: 0, invoice: { number: `INV-00000${n}` } }));
  await eventually(async () => expect(await schedule.periods('failureCount invoice { number }')).toEqual(issued));
  await worker.close();
  expect(await firm.list('invoices')).toHaveLength(3);
});

test("today's period is issued as soon as its schedule is created, and the next when the day turns", async () => {
  const firm = await newFirmOn('2031-05-01');
  const worker = await startWorker();
  const schedule = await newSchedule(firm, { startsOn: '2031-05-01', interval: 'WEEK' });
  await eventually(async () => expect(await schedule.billed()).toHaveLength(1));
  setClock('2031-05-08T00:00:00Z');
  await eventually(async () => expect((await schedule.billed())[1]).toBe('2031-05-08 2031-05-14: 2031-05-08 100.00'));
  await worker.close();
});
