import type { Firm } from '../support/firm';
import { useWorld } from '../support/world';
import { rowsRead, stopAutovacuum, trade } from './support';

const world = useWorld();
let firm: Firm;
let customerId: string | undefined;

// Ten invoices of a dollar a day until 19 February 2020, and all paid on their day but the last 15: 985 movements.
beforeAll(async () => {
  await stopAutovacuum(world);
  firm = await world.newFirm();
  [customerId] = (await trade(world, firm, 500, { customerCount: 1, unpaid: 15 })).customerIds;
  const oldDebt = await firm.invoice({ customerId, unitPrice: '7', issuedOn: '2020-01-01' });
  await firm.mutate('settleInvoice', { invoiceId: oldDebt.id, receivedOn: '2020-01-02' });
});

test.each([
  ['near its start', '2020-01-02', '7.00', '0.00'],
  ['near its end', '2020-02-18', '0.00', '5.00'],
])("a statement %s does not read the rest of the customer's history", async (_where, day, opening, closing) => {
  const read = async () => {
    const { customer } = await firm.query(`{ customer(id: "${customerId}") {
      statement(from: "${day}", through: "${day}", first: 1) { opening { amount } closing { amount } } } }`);
    expect(customer.statement).toEqual({ opening: { amount: opening }, closing: { amount: closing } });
  };
  expect(await rowsRead(world.server, read, 'movements')).toBeLessThan(200);
});
