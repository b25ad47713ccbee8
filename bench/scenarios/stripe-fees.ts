import { randomUUID } from 'node:crypto';
import { BenchBooks, TODAY } from '../books';
import { type Figures, format } from '../figures';
import type { Lab, Server } from '../lab';
import { dollars } from '../lines/line';
import { Caller, chunks, drive, range, until } from '../load';
import { mutate } from '../requests';
import { openAtStripe, sellThroughStripe } from '../stripe-balance';

const CHARGES = 4_000;
const BULK_ITEMS = 500;
const BASELINE = `The same fees by \`postTransactions(${BULK_ITEMS})\`, per second`;
const COMPARISON = '{ stripeBalances { notBooked { amount } difference { amount } } }';

/** The first fetch of a firm's charges and payouts, from choosing the first day until the ledger has Stripe's balance. */
export async function stripeFees(lab: Lab, figures: Figures): Promise<void> {
  const books = await BenchBooks.open(lab);
  const server = await lab.serve(books.url);
  const [many, few] = [lab.scaled(CHARGES), lab.scaled(CHARGES / 4)];
  const nameOf = (count: number): string => `${format(count)} charges fetched and booked, per second`;

  await fetchAndBook(books, server, lab.scaled(500));
  await postByHand(books, server, lab.scaled(500));
  await figures.repeat(async () => {
    figures.record(BASELINE, await postByHand(books, server, many));
    for (const count of [few, many]) figures.record(nameOf(count), await fetchAndBook(books, server, count));
  });
  figures.compare(nameOf(many), BASELINE);
  figures.compare(nameOf(many), nameOf(few), { atLeast: 0.8 });
  await Promise.all([server.stop(), books.verifyAndClose()]);
}

async function fetchAndBook(books: BenchBooks, server: Server, count: number): Promise<number> {
  const firm = await books.newFirm();
  await sellThroughStripe(books, firm, await openAtStripe(books, server, firm), count);
  await books.tidyUp();
  const caller = new Caller(server.url);
  const isEqual = async (): Promise<boolean> =>
    (await caller.send(firm.apiKey, COMPARISON)).match(/"0\.00"/g)?.length === 2;
  return perSecond(count, async () => {
    await mutate(caller, firm, 'configureStripePayouts', { startsOn: TODAY });
    await until("the ledger has Stripe's balance", isEqual);
  }).finally(() => caller.close());
}

async function postByHand(books: BenchBooks, server: Server, count: number): Promise<number> {
  const firm = await books.newFirm();
  const entries = [
    { accountCode: 'disputes', direction: 'DEBIT', amount: dollars('3.78') },
    { accountCode: 'stripe-clearing', direction: 'CREDIT', amount: dollars('3.78') },
  ];
  const items = range(count).map(() => ({ idempotencyKey: randomUUID(), input: { description: 'Fee', entries } }));
  return perSecond(count, () =>
    drive([server.url], 1, chunks(items, BULK_ITEMS), (caller, some) => mutate(caller, firm, 'postTransactions', some)),
  );
}

async function perSecond(count: number, work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (count / (performance.now() - start)) * 1_000;
}
