import { present } from '../../src/platform/values/collections';
import { linksOf, pressPay } from '../checkouts';
import type { Lines } from './line';

const ROWS = '{ nodes { status amount { amount } invoice { number } } }';

/** These need the API key that the lines of payouts save. */
export const stripeCheckouts: Lines = {
  async examples(scene) {
    const { books, server, firm } = scene;
    // Within the clicks that one customer is allowed in a minute.
    const invoiceIds = await books.invoices(firm, scene.sized(20));
    for (const link of await linksOf(server, firm, invoiceIds)) await pressPay(link);
    return { checkoutInvoiceId: present(invoiceIds[0]) };
  },
  lines: [
    { query: `stripeCheckouts ${ROWS}` },
    { query: `stripeCheckouts(invoiceId: $checkoutInvoiceId) ${ROWS}`, label: 'of one invoice' },
  ],
};
