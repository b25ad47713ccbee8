import { execFileSync } from 'node:child_process';
import { emptyDatabase, ROOT, serve } from '../support/process';
import { ask } from './requests';

/** The pages are ES modules, which Jest cannot load, so another process lists the steps. */
function readSteps() {
  const program = `
    import { STEPS } from './web/graphiql/walk-through-steps.ts';
    const progress = { pass: 'test', customerId: 'unknown', invoiceId: 'unknown' };
    console.log(JSON.stringify(STEPS.map(({ query, variables }) => ({ query, variables: variables(progress) }))));`;
  const args = ['--import', 'tsx', '--input-type=module', '--eval', program];
  return JSON.parse(execFileSync(process.execPath, args, { cwd: ROOT, encoding: 'utf8' }));
}

test("GraphiQL's walk-through settles twice and ends on one payment", async () => {
  const server = await serve({ DATABASE_URL: await emptyDatabase() });
  let customerId, invoiceId;
  const replies = [];
  for (const { query, variables } of readSteps()) {
    const data = await ask(server, query, { ...variables, customerId, invoiceId });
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
