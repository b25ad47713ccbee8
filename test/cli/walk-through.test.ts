import { STEPS } from '../../web/graphiql/walk-through-steps';
import { emptyDatabase, serve } from '../support/process';
import { ask } from './requests';

test("GraphiQL's walk-through settles twice and ends on one payment", async () => {
  const server = await serve({ DATABASE_URL: await emptyDatabase() });
  let customerId, invoiceId;
  const replies = [];
  for (const { query, variables } of STEPS) {
    const data = await ask(server, query, variables({ pass: 'test', customerId, invoiceId }));
    customerId ??= data.createCustomer?.customer.id;
    invoiceId ??= data.createInvoice?.invoice.id;
    replies.push(data);
  }

  const [first, second, books] = replies.slice(-3);
  expect(first.settleInvoice.replayed).toBe(false);
  expect(second.settleInvoice).toEqual({ ...first.settleInvoice, replayed: true });
  expect(books).toMatchObject({
    cash: { balance: { amount: '1800.00' }, entries: { nodes: [{ direction: 'DEBIT' }] } },
    receivable: { balance: { amount: '0.00' } },
    invoice: { payments: { nodes: [{ id: first.settleInvoice.payment.id }] } },
  });
});
