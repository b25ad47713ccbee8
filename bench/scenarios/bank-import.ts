import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { createBankAccount } from '../../src/features/banking/bank-accounts';
import { CASH } from '../../src/features/payments/accounts';
import { BenchBooks, type Firm, USD } from '../books';
import { type Figures, format } from '../figures';
import { type Lab, type Server, sql } from '../lab';
import { beside, Caller, chunks, drive, percentile } from '../load';
import { mutate } from '../requests';
import { camtOf, upload } from '../statements';

const LINES = 10_000;
const BULK_ITEMS = 500;
const BULK_CALLERS = 2;
const PAUSE_MS = 50;
const BASELINE = `\`recordPayments(${BULK_ITEMS})\`, ${BULK_CALLERS} callers, per second`;

interface Debt {
  id: string;
  number: string;
  customerId: string;
}

interface Timed {
  perSecond: number;
  /** Of the tenant's other writes meanwhile. */
  waitsMs: number[];
}

/** A statement that pays half of a firm's open invoices, from its upload until the last line is booked. */
export async function bankImport(lab: Lab, figures: Figures): Promise<void> {
  const books = await BenchBooks.open(lab);
  const [many, few] = [lab.scaled(LINES), lab.scaled(LINES / 4)];
  const nameOf = (count: number): string => `${format(count)} lines against ${format(2 * count)} open invoices`;
  const server = await lab.serve(books.url);

  await importStatement(books, server, ...(await firmThatIsOwed(books, lab.scaled(1_000))));
  await recordByHand(books, server, ...(await firmThatIsOwed(books, lab.scaled(1_000))));
  await figures.repeat(async () => {
    const baseline = await recordByHand(books, server, ...(await firmThatIsOwed(books, many)));
    figures.record(BASELINE, baseline.perSecond);
    figures.record('Another write beside `recordPayments`, worst ms', Math.max(...baseline.waitsMs));
    for (const count of [few, many]) {
      const { perSecond, waitsMs } = await importStatement(books, server, ...(await firmThatIsOwed(books, count)));
      figures.record(`${nameOf(count)}, per second`, perSecond);
      if (count === few) continue;
      figures.record('Another write beside the import, median ms', percentile(waitsMs, 0.5));
      figures.record('Another write beside the import, worst ms', Math.max(...waitsMs));
    }
  });
  figures.compare(`${nameOf(many)}, per second`, BASELINE, { atLeast: 0.5 });
  figures.compare(`${nameOf(many)}, per second`, `${nameOf(few)}, per second`, { atLeast: 0.8 });
  await Promise.all([server.stop(), books.verifyAndClose()]);
}

/** With twice as many open invoices as it gives. */
async function firmThatIsOwed(books: BenchBooks, count: number): Promise<[Firm, Debt[]]> {
  const firm = await books.newFirm(Math.ceil(count / 20));
  await books.invoices(firm, 2 * count);
  await books.tidyUp();
  const debts = await sql<Debt>(
    books.url,
    'SELECT id, number, customer_id AS "customerId" FROM invoices WHERE tenant_id = $1 ORDER BY md5(number) LIMIT $2',
    [firm.tenantId, count],
  );
  return [firm, debts];
}

async function recordByHand(books: BenchBooks, server: Server, firm: Firm, debts: Debt[]): Promise<Timed> {
  const items = debts.map(({ id, customerId }) => ({
    idempotencyKey: randomUUID(),
    input: { customerId, amount: { amount: '120', currency: USD }, externalId: randomUUID(), invoiceIds: [id] },
  }));
  return timeBesideOtherWrites(books, server, firm, debts.length, () =>
    drive([server.url], BULK_CALLERS, chunks(items, BULK_ITEMS), (caller, some) =>
      mutate(caller, firm, 'recordPayments', some),
    ),
  );
}

async function importStatement(books: BenchBooks, server: Server, firm: Firm, debts: Debt[]): Promise<Timed> {
  const { bankAccount } = await books.do(firm, createBankAccount, { name: 'Bank', accountCode: CASH, currency: USD });
  const file = camtOf(debts.map(({ number }) => ({ amount: 12_000n, payer: 'A customer', text: `Invoice ${number}` })));
  const caller = new Caller(server.url);
  const waiting = '{ bankLines(status: UNMATCHED, first: 1) { nodes { id } } }';
  return timeBesideOtherWrites(books, server, firm, debts.length, async () => {
    const uploadId = await upload(server, firm, file);
    await mutate(caller, firm, 'importBankStatement', { bankAccountId: bankAccount.id, uploadId });
    const deadline = performance.now() + 300_000;
    while ((await caller.send(firm.apiKey, waiting)).includes('"id"')) {
      if (performance.now() > deadline) throw new Error('Gave up waiting until every line is matched');
      await sleep(PAUSE_MS);
    }
  }).finally(() => caller.close());
}

/** The work must leave `count` payments. Meanwhile one more caller adds customers, with a pause between them. */
async function timeBesideOtherWrites(
  books: BenchBooks,
  { url }: Server,
  firm: Firm,
  count: number,
  work: () => Promise<unknown>,
): Promise<Timed> {
  const waitsMs: number[] = [];
  async function addCustomer(caller: Caller): Promise<void> {
    const sent = performance.now();
    await mutate(caller, firm, 'createCustomer', { name: 'Meanwhile' });
    waitsMs.push(performance.now() - sent);
    await sleep(PAUSE_MS);
  }
  const elapsedMs = await beside(url, 1, addCustomer, async () => {
    const start = performance.now();
    await work();
    return performance.now() - start;
  });
  await books.expectPayments([firm], count);
  return { perSecond: (count / elapsedMs) * 1_000, waitsMs };
}
