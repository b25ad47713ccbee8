import { settleInvoice } from '../../src/payments/settle-invoice';
import { BenchBooks, type Firm } from '../books';
import type { Figures } from '../figures';
import { type Lab, sql } from '../lab';

const COUNT = 10_000;

const CASES = {
  'Storage per settlement, the only tenant, bytes': (books: BenchBooks): Promise<Firm> => books.newFirm(),

  // PostgreSQL fills the pages at an index's very end, and leaves half empty those that it splits before another tenant's.
  'Storage per settlement, beside another tenant, bytes': async (books: BenchBooks): Promise<Firm> => {
    const firms = [await books.newFirm(), await books.newFirm()] as const;
    const [first, last] = firms[0].tenantId < firms[1].tenantId ? firms : [firms[1], firms[0]];
    await settleAll(books, last, await books.invoices(last, 100));
    return first;
  },
};

/** How much the database grows for each settlement. */
export async function storage(lab: Lab, figures: Figures): Promise<void> {
  await figures.repeat(async () => {
    for (const [name, makeFirm] of Object.entries(CASES)) {
      const books = await BenchBooks.open(lab);
      const firm = await makeFirm(books);
      const invoiceIds = await books.invoices(firm, COUNT);
      const sizeBefore = await sizeInBytes(books);
      await settleAll(books, firm, invoiceIds);
      figures.record(name, ((await sizeInBytes(books)) - sizeBefore) / COUNT);
      await books.audit([firm], COUNT);
      await books.close();
    }
  });
  for (const name of Object.keys(CASES)) figures.judge(name, figures.median(name), { atMost: 3_000 });
}

async function settleAll(books: BenchBooks, firm: Firm, invoiceIds: string[]): Promise<void> {
  const inputs = invoiceIds.map((invoiceId) => ({ invoiceId }));
  await books.write(firm, settleInvoice, inputs);
}

async function sizeInBytes({ url }: BenchBooks): Promise<number> {
  // Each change leaves an old version of its invoice. That room is only borrowed: autovacuum gives it to a later one.
  await sql(url, 'VACUUM FULL invoices');
  const [row] = await sql<{ size: string }>(url, 'SELECT pg_database_size(current_database()) AS size');
  return Number(row?.size);
}
