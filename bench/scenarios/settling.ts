import { join } from 'node:path';
import { rowLockingLedger, rowLockingLedgerAtItsBest } from '../baselines/row-locking';
import { BenchBooks } from '../books';
import type { Figures } from '../figures';
import { type Lab, type Server, sql } from '../lab';
import { chunks, drive, range, type Timing } from '../load';
import { settle, settleMany, settlementsOf } from '../requests';

export const SINGLE = 'settleInvoice, 64 callers, per second';
export const BULK = 'settleInvoices, 500 a request, per second';
export const CEILING = 'Ceiling, per second';
export const HOT = 'Row-locking ledger, one hot account, per second';
export const BEST = 'Row-locking ledger at its best, per second';
const ANALYSED_EMPTY = 'settleInvoice, analysed while empty, per second';

const COUNT = 6_000;
/** Node's compiler is at work for about this many requests. To keep a run short, only the main figures wait for it. */
const FULL_WARM_UP = 15_000;

/** Settles the invoices of a new firm, one a request, and counts the payments. */
export async function settleNewFirm(
  books: BenchBooks,
  servers: Server[],
  count: number,
  callers = 64,
): Promise<Timing> {
  const firm = await books.newFirm();
  const settlements = settlementsOf(firm, await books.invoices(firm, books.lab.scaled(count)));
  const timing = await drive(
    servers.map(({ url }) => url),
    callers,
    settlements,
    settle,
  );
  await books.expectPayments([firm], settlements.length);
  return timing;
}

/** Lets Node compile the hot code, as it has in any server that has run for a minute. */
export async function warmUp(books: BenchBooks, server: Server, count = 4_000): Promise<void> {
  await settleNewFirm(books, [server], count);
}

export async function stopAndWeigh(
  server: Server,
  figures: Figures,
  name = "The server's peak memory, MB",
): Promise<void> {
  figures.record(name, await server.stop());
  figures.judge(name, { atMost: 400 });
}

export async function settling(lab: Lab, figures: Figures): Promise<void> {
  const books = await BenchBooks.open(lab);
  const server = await lab.serve(books.url);
  const ceiling = await lab.listen([join(__dirname, '../baselines/ceiling-server.mjs')], { NODE_ENV: 'production' });
  const doNothing = (): Promise<Timing> =>
    drive([ceiling.url], 64, settlementsOf({ apiKey: '' }, range(lab.scaled(FULL_WARM_UP)).map(String)), settle);
  await warmUp(books, server, FULL_WARM_UP);
  await doNothing();
  const unanalysed = await analysedWhileEmpty(lab);
  const count = lab.scaled(COUNT);
  await books.tidyUp();

  await figures.repeat(async () => {
    figures.record(CEILING, (await doNothing()).perSecond);
    const hot = await rowLockingLedger(lab, 'one hot account', 64);
    figures.record(HOT, hot.perSecond);
    figures.record('Row-locking ledger, one hot account, p99 ms', hot.p99Ms);

    const firm = await books.newFirm();
    const settlements = settlementsOf(firm, await books.invoices(firm, 2 * count));
    await books.tidyUp();
    const singles = settlements.slice(0, count);
    const single = await drive([server.url], 64, singles, settle);
    figures.record(SINGLE, single.perSecond);
    figures.record('settleInvoice, p99 ms', single.p99Ms);
    figures.record('Replays, per second', (await drive([server.url], 64, singles, settle)).perSecond);

    const requests = chunks(settlements.slice(count), 500);
    figures.record(BULK, (count / requests.length) * (await drive([server.url], 2, requests, settleMany)).perSecond);
    await books.expectPayments([firm], 2 * count);

    await books.tidyUp();
    figures.record(BEST, await rowLockingLedgerAtItsBest(lab));
    figures.record(ANALYSED_EMPTY, (await settleNewFirm(unanalysed.books, [unanalysed.server], COUNT)).perSecond);
  });

  await stopAndWeigh(server, figures);
  await Promise.all([
    ceiling.stop(),
    unanalysed.server.stop(),
    books.verifyAndClose(),
    unanalysed.books.verifyAndClose(),
  ]);
  figures.compare(SINGLE, HOT, { atLeast: 2.2 });
  figures.compare(SINGLE, CEILING, { atLeast: 0.4 });
  figures.compare('settleInvoice, p99 ms', 'Row-locking ledger, one hot account, p99 ms', { atMost: 0.25 });
  figures.compare(BULK, BEST, { atLeast: 1.1 });
  figures.compare('Replays, per second', SINGLE, { atLeast: 1 });
  figures.compare(ANALYSED_EMPTY, SINGLE, { atLeast: 0.8 });
}

/** The worst case for cached plans: statistics that say "empty" for good, and plans made while that was nearly true. */
async function analysedWhileEmpty(lab: Lab): Promise<{ books: BenchBooks; server: Server }> {
  const books = await BenchBooks.open(lab);
  const tables = await sql<{ tablename: string }>(
    books.url,
    "SELECT tablename FROM pg_tables WHERE schemaname = 'public'",
  );
  await sql(
    books.url,
    `${tables.map(({ tablename }) => `ALTER TABLE ${tablename} SET (autovacuum_enabled = off);`).join('')} ANALYZE`,
  );
  const server = await lab.serve(books.url);
  const first = await books.newFirm();
  await drive([server.url], 1, settlementsOf(first, await books.invoices(first, 10)), settle);
  await warmUp(books, server);
  return { books, server };
}
