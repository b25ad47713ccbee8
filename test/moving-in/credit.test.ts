// Credit that is brought in is a payment, but no money has come.
import { DAY, type Desk, newDesk } from '../banking/matching/desk';
import { usd } from '../support/firm';
import { useWorld } from '../support/world';
import { csv, Files } from './files';

const world = useWorld();
let desk: Desk;
let paymentId: string;
beforeEach(async () => {
  desk = await newDesk(world);
  const file = csv('Num,Customer,Date,Balance', 'G-1,Müller & Söhne GmbH,2026-02-01,-30.00');
  await new Files(desk.firm, 'OPEN_INVOICES').import(file, { effectiveOn: '2026-02-28' });
  [{ id: paymentId }] = await desk.firm.list('payments');
});

async function collectedByMonth() {
  const { invoicedAndCollected } = await desk.firm.query(
    '{ invoicedAndCollected(from: "2026-02-01", through: "2026-03-31", interval: MONTH) { collected { amount } } }',
  );
  return invoicedAndCollected.map(({ collected }: { collected: { amount: string } }) => collected.amount);
}

test('a line of the same amount is new money', async () => {
  const invoice = await desk.invoice('30.00');
  const [line] = await desk.receive({ amount: '30.00', text: invoice.number, name: 'Müller & Söhne GmbH' });
  expect(line.status).toBe('MATCHED');
  expect(await desk.firm.balances()).toMatchObject({ cash: '30.00', 'customer-credit': '30.00' });
  expect(await collectedByMonth()).toEqual(['0.00', '30.00']);
});

test("its refund is matched to the bank's line, and lessens what was collected, also once it is corrected", async () => {
  const refund = { paymentId, amount: usd('20.00'), externalId: 'back', refundedOn: DAY };
  await desk.firm.mutate('refundPayment', refund);
  const [line] = await desk.receive({ amount: '-20.00', name: 'Müller & Söhne GmbH' });
  await desk.match(line, { splits: [{ accountCode: 'credit-brought-forward' }] });
  expect(await desk.firm.balances()).toEqual({
    cash: '-20.00',
    'customer-credit': '10.00',
    'opening-balances': '-30.00',
  });
  expect(await collectedByMonth()).toEqual(['0.00', '-20.00']);

  await desk.firm.mutate('correctPayment', { paymentId, amount: usd('35.00') });
  expect(await collectedByMonth()).toEqual(['0.00', '-20.00']);
  expect(await desk.problems()).toEqual([]);
});
