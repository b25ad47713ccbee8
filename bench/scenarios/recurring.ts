import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { createRecurringInvoice } from '../../src/features/recurring/create-recurring-invoice';
import { updateTenant } from '../../src/features/tenants/update-tenant';
import { present } from '../../src/platform/values/collections';
import { dayIn } from '../../src/platform/values/dates';
import { BenchBooks, CONSULTING, type Firm } from '../books';
import { type Figures, format } from '../figures';
import { type Lab, type Server, sql } from '../lab';
import { beside, Caller, chunks, drive, percentile, until } from '../load';
import { mutate } from '../requests';

const SCHEDULES = 20_000;
const BULK_ITEMS = 500;
const BULK_CALLERS = 2;
const PAUSE_MS = 50;
const BASELINE = `\`createInvoices(${BULK_ITEMS})\` with \`send\`, ${BULK_CALLERS} callers, per second`;
/** The second is always in a later day than the first, so moving to it brings midnight at once. */
const [BEFORE_MIDNIGHT, AFTER_MIDNIGHT] = ['Etc/GMT+12', 'Pacific/Kiritimati'];

interface Timed {
  perSecond: number;
  /** Of another tenant's writes meanwhile. */
  waitsMs: number[];
}

/** A firm's schedules all come due at one midnight, and are timed until the last invoice is sent. */
export async function recurring(lab: Lab, figures: Figures): Promise<void> {
  const books = await BenchBooks.open(lab);
  const count = lab.scaled(SCHEDULES);
  const name = `${format(count)} schedules due at one midnight, per second`;
  const server = await lab.serve(books.url);

  await createInBulk(books, server, lab.scaled(1_000));
  await issueAtMidnight(books, server, lab.scaled(1_000));
  await figures.repeat(async () => {
    for (const [figure, work, measure] of [
      [BASELINE, '`createInvoices`', createInBulk],
      [name, 'the schedules', issueAtMidnight],
    ] as const) {
      const { perSecond, waitsMs } = await measure(books, server, count);
      figures.record(figure, perSecond);
      figures.record(`Another tenant's write beside ${work}, median ms`, percentile(waitsMs, 0.5));
      figures.record(`Another tenant's write beside ${work}, worst ms`, Math.max(...waitsMs));
    }
  });
  figures.compare(name, BASELINE, { atLeast: 0.5 });
  await Promise.all([server.stop(), books.verifyAndClose()]);
}

async function createInBulk(books: BenchBooks, server: Server, count: number): Promise<Timed> {
  const firm = await books.newFirm(count);
  const items = firm.customerIds.map((customerId) => ({
    idempotencyKey: randomUUID(),
    input: { customerId, lines: [CONSULTING], send: true },
  }));
  return timeBesideAnotherTenant(books, server, firm, () =>
    drive([server.url], BULK_CALLERS, chunks(items, BULK_ITEMS), (caller, some) =>
      mutate(caller, firm, 'createInvoices', some),
    ),
  );
}

async function issueAtMidnight(books: BenchBooks, server: Server, count: number): Promise<Timed> {
  const firm = await books.newFirm(count);
  await books.do(firm, updateTenant, { timeZone: BEFORE_MIDNIGHT });
  const terms = { lines: [CONSULTING], interval: 'MONTH' as const, startsOn: dayIn(AFTER_MIDNIGHT, new Date()) };
  const schedules = firm.customerIds.map((customerId) => ({ customerId, ...terms }));
  const [first] = await books.write(firm, createRecurringInvoice, schedules);

  const caller = new Caller(server.url);
  const issued = 'SELECT FROM book_heads WHERE tenant_id = $1 AND invoice_number >= $2';
  return timeBesideAnotherTenant(books, server, firm, async () => {
    await mutate(caller, firm, 'updateTenant', { timeZone: AFTER_MIDNIGHT });
    // A real midnight begins a minute, when workers look. Here a change wakes them.
    await mutate(caller, firm, 'updateRecurringInvoice', { recurringInvoiceId: present(first).recurringInvoice.id });
    await until('every schedule is billed', async () => {
      const rows = await books.database.run('background', firm.tenantId, (transaction) =>
        transaction.query(issued, [firm.tenantId, count]),
      );
      return rows.length > 0;
    });
  }).finally(() => caller.close());
}

/** The work must leave each of the firm's customers one sent invoice. */
async function timeBesideAnotherTenant(
  books: BenchBooks,
  { url }: Server,
  firm: Firm,
  work: () => Promise<unknown>,
): Promise<Timed> {
  const other = await books.newFirm(1);
  const waitsMs: number[] = [];
  async function sendInvoice(caller: Caller): Promise<void> {
    const sent = performance.now();
    await mutate(caller, other, 'createInvoice', { customerId: other.customerIds[0], lines: [CONSULTING], send: true });
    waitsMs.push(performance.now() - sent);
    await sleep(PAUSE_MS);
  }
  await books.catchUp(firm);
  await books.tidyUp();
  const elapsedMs = await beside(url, 1, sendInvoice, async () => {
    const start = performance.now();
    await work();
    return performance.now() - start;
  });

  const count = firm.customerIds.length;
  const billedOnce = await sql(
    books.url,
    "SELECT FROM invoice_summaries WHERE tenant_id = $1 AND status = 'SENT' GROUP BY customer_id HAVING count(*) = 1",
    [firm.tenantId],
  );
  if (billedOnce.length !== count) throw new Error(`Only ${billedOnce.length} of ${count} were billed exactly once`);
  await books.catchUp(firm);
  return { perSecond: (count / elapsedMs) * 1_000, waitsMs };
}
