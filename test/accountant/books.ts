import { parse } from 'csv-parse/sync';
import { firmWithRates } from '../currencies/books';
import { type Firm, type Reply, usd } from '../support/firm';
import type { World } from '../support/world';

export const rowsIn = (text: string | Buffer) => parse<Reply>(text, { columns: true });

export async function exported(firm: Firm, path: string) {
  return rowsIn(await (await firm.fetch(`/exports/${path}`)).text());
}

/** Books in euros, with sales in dollars in January 2025, a payment that arrives in euros, and a credit note in February. */
export async function dollarSales(world: World) {
  const rates = ['USD 2025-01-10 1.10', 'USD 2025-01-20 1.08', 'USD 2025-01-31 1.05', 'USD 2025-02-10 1.12'];
  const firm = await firmWithRates(world, 'EUR', ...rates);
  await firm.mutate('updateAccount', { code: 'revenue', number: '8400' });
  await firm.mutate('updateAccount', { code: 'accounts-receivable', number: '1400' });
  await firm.mutate('updateAccount', { code: 'cash', number: '990' });
  const customerId = (await firm.customer({ name: '=Dollar Inc' })).id;
  const sale = (unitPrice: string) => firm.invoice({ customerId, currency: 'USD', unitPrice, issuedOn: '2025-01-10' });
  const invoice = await sale('1000.00');
  await sale('0.05');
  await sale('0.05');
  await firm.mutate('recordPayment', {
    customerId,
    invoiceIds: [invoice.id],
    amount: usd('400.00'),
    received: { amount: '370.37', currency: 'EUR' },
    receivedOn: '2025-01-20',
    externalId: 'first',
  });
  const lines = [{ invoiceLineId: invoice.lines[0].id, net: '110.00' }];
  await firm.mutate('issueCreditNote', { invoiceId: invoice.id, issuedOn: '2025-02-10', lines });
  return firm;
}
