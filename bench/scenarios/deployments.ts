import { join } from 'node:path';
import { Client } from 'pg';
import { rowLockingLedger } from '../baselines/row-locking';
import { BenchBooks, TODAY } from '../books';
import type { Figures } from '../figures';
import type { Lab, Server } from '../lab';
import { drive, range } from '../load';
import { mutate, settle, settlementsOf } from '../requests';
import { settleNewFirm, warmUp } from './settling';

/** Other shapes of load, and other places for the database. */
export async function deployments(lab: Lab, figures: Figures): Promise<void> {
  const books = await BenchBooks.open(lab);
  const { host, port, user, database } = new Client(books.url);
  const proxy = await lab.listen([join(__dirname, '../delay-proxy.mjs'), `${host}/.s.PGSQL.${port}`]);
  const [server, second, distant] = await Promise.all([
    lab.serve(books.url),
    lab.serve(books.url),
    lab.serve(`postgres://${user}@${new URL(proxy.url).host}/${database}`),
  ]);
  for (const each of [server, second, distant]) await warmUp(books, each);

  await figures.repeat(async () => {
    figures.record(
      'Row-locking ledger, one caller, median ms',
      (await rowLockingLedger(lab, 'one hot account', 1)).medianMs,
    );
    figures.record('One caller, median ms', (await settleNewFirm(books, [server], 500, 1)).medianMs);
    figures.record(
      'Two servers on one tenant, per second',
      (await settleNewFirm(books, [server, second], 5_000)).perSecond,
    );
    figures.record(
      'Database 2 ms away, 64 callers, per second',
      (await settleNewFirm(books, [distant], 3_000)).perSecond,
    );
    figures.record(
      'Database 2 ms away, one caller, median ms',
      (await settleNewFirm(books, [distant], 100, 1)).medianMs,
    );
    figures.record('Create, send and settle, mutations per second', await mixedWork(books, server));
    await quietBesideFlood(books, server, figures);
    await manyTenants(lab, figures);
  });
  await Promise.all([server.stop(), second.stop(), distant.stop(), books.close()]);
  await proxy.stop();
}

async function mixedWork(books: BenchBooks, server: Server): Promise<number> {
  const firm = await books.newFirm();
  const draft = {
    customerId: firm.customerIds[0],
    dueOn: TODAY,
    lines: [{ description: 'Consulting', unitPrice: '100.00' }],
  };
  const { perSecond } = await drive([server.url], 64, range(2_000), async (caller) => {
    const invoiceId = await mutate(caller, firm, 'createInvoice', 'invoice', draft);
    await mutate(caller, firm, 'sendInvoice', 'invoice', { invoiceId });
    await mutate(caller, firm, 'settleInvoice', 'payment', { invoiceId });
  });
  await books.audit([firm], 2_000);
  return 3 * perSecond;
}

async function quietBesideFlood(books: BenchBooks, server: Server, figures: Figures): Promise<void> {
  const [quiet, loud] = [await books.newFirm(), await books.newFirm()];
  const few = settlementsOf(quiet, await books.invoices(quiet, 1_000));
  const many = settlementsOf(loud, await books.invoices(loud, 6_000));

  let isFlooding = true;
  let settled = 0;
  function* whileFlooding(): Generator<(typeof few)[number]> {
    for (const settlement of few) {
      if (!isFlooding) return;
      settled++;
      yield settlement;
    }
  }
  const flood = drive([server.url], 64, many, settle).finally(() => (isFlooding = false));
  const [{ medianMs, p99Ms }] = await Promise.all([drive([server.url], 1, whileFlooding(), settle), flood]);
  figures.record('A quiet tenant beside a flood, median ms', medianMs);
  figures.record('A quiet tenant beside a flood, p99 ms', p99Ms);
  await books.audit([quiet], settled);
  await books.audit([loud], many.length);
}

/** One caller each, so nothing can be batched: a transaction for every settlement. */
async function manyTenants(lab: Lab, figures: Figures): Promise<void> {
  const books = await BenchBooks.open(lab);
  const server = await lab.serve(books.url);
  await warmUp(books, server);
  const firms = [];
  for (let made = 0; made < 200; made++) firms.push(await books.newFirm(1));
  const queues = await Promise.all(firms.map(async (firm) => settlementsOf(firm, await books.invoices(firm, 10))));

  const { perSecond } = await drive([server.url], 200, queues, async (caller, queue) => {
    for (const settlement of queue) await settle(caller, settlement);
  });
  await books.audit(firms, 2_000);
  figures.record('200 tenants at once, per second', 10 * perSecond);
  figures.record('200 tenants at once, peak MB', await server.stop());
  await books.close();
}
