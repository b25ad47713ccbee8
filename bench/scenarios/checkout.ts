import { sessionsOf } from '../../test/stripe/stand-in/checkout-sessions';
import { BenchBooks, type Firm } from '../books';
import { linksOf, pressPay } from '../checkouts';
import type { Figures } from '../figures';
import type { Lab } from '../lab';
import { chunks, drive, until } from '../load';
import { settle, settleMany, settlementsOf } from '../requests';
import { openAtStripe } from '../stripe-balance';

const SESSIONS = 1_000;
const SETTLEMENTS = 3_000;
const CUSTOMERS_AT_ONCE = 8;

const FIRST_CLICKS = 'First clicks on Pay, per second';
const LATER_CLICKS = 'Later clicks, per second';
const ALONE = 'Settlements with no session open, per second';
const WATCHED = 'Settlements while the sessions are open, per second';
const EXPIRED = 'Sessions expired after their invoices were paid, per second';

/** What the Pay button costs, and what watching many open sessions costs the same tenant's other work. */
export async function checkout(lab: Lab, figures: Figures): Promise<void> {
  const books = await BenchBooks.open(lab);
  const server = await lab.serve(books.url);
  const count = lab.scaled(SESSIONS);

  async function settlingRate(firm: Firm): Promise<number> {
    const settlements = settlementsOf(firm, await books.invoices(firm, lab.scaled(SETTLEMENTS)));
    return (await drive([server.url], 64, settlements, settle)).perSecond;
  }

  await settlingRate(await books.newFirm());
  await figures.repeat(async () => {
    const firm = await books.newFirm();
    const { account } = await openAtStripe(books, server, firm);
    figures.record(ALONE, await settlingRate(firm));

    const invoiceIds = await books.invoices(firm, count);
    const links = await linksOf(server, firm, invoiceIds);
    for (const name of [FIRST_CLICKS, LATER_CLICKS]) {
      const { perSecond } = await drive([server.url], CUSTOMERS_AT_ONCE, links, (_caller, link) => pressPay(link));
      figures.record(name, perSecond);
    }
    if (sessionsOf(account).length !== count) throw new Error('Some invoice has two sessions');
    figures.record(WATCHED, await settlingRate(firm));

    const start = performance.now();
    await drive([server.url], 1, chunks(settlementsOf(firm, invoiceIds), 500), settleMany);
    await until('the sessions have expired', () => Promise.resolve(sessionsOf(account, 'open').length === 0));
    figures.record(EXPIRED, (count / (performance.now() - start)) * 1_000);
  });
  figures.compare(WATCHED, ALONE, { atLeast: 0.8 });
  await Promise.all([server.stop(), books.verifyAndClose()]);
}
