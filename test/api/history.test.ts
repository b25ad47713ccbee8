import { withNewKey } from '../access/keys';
import { type Firm, usd } from '../support/firm';
import { useWorld } from '../support/world';

const world = useWorld();

async function reversals(firm: Firm) {
  const journal = await firm.list('transactions', 'description reversedBy { description }');
  const reversed = journal.filter(({ reversedBy }) => reversedBy).reverse();
  return reversed.map(({ description, reversedBy }) => [description, reversedBy.description]);
}

test('a transaction names the one that undid it, and no other does', async () => {
  const firm = await world.newFirm();
  const entries = [
    { accountCode: 'cash', direction: 'DEBIT', amount: usd('5') },
    { accountCode: 'revenue', direction: 'CREDIT', amount: usd('5') },
  ];
  await firm.mutate('postTransaction', { description: 'Right', entries });
  const { transaction } = await firm.mutate('postTransaction', { description: 'Wrong', entries });
  await firm.mutate('reverseTransaction', { transactionId: transaction.id });
  await firm.mutate('cancelInvoice', { invoiceId: (await firm.invoice()).id });

  const invoice = await firm.invoice();
  const bounced = await firm.mutate('settleInvoice', { invoiceId: invoice.id, externalId: 'cheque' });
  await firm.mutate('reversePayment', { paymentId: bounced.payment.id, reason: 'Bounced' });
  const { payment } = await firm.mutate('settleInvoice', { invoiceId: invoice.id });
  const { refund } = await firm.mutate('refundPayment', {
    paymentId: payment.id,
    amount: usd('1'),
    externalId: 'back',
  });
  await firm.mutate('failRefund', { refundId: refund.id });
  const advance = await firm.mutate('recordPayment', {
    customerId: invoice.customer.id,
    amount: usd('9'),
    externalId: 'wire',
  });
  await firm.mutate('reversePayment', { paymentId: advance.payment.id, reason: 'Mistake' });

  expect(await reversals(firm)).toEqual([
    ['Wrong', 'Reversal of "Wrong"'],
    ['Invoice INV-000001', 'Invoice INV-000001 cancelled'],
    ['Payment for invoice INV-000002', 'Payment cheque reversed: Bounced'],
    ['Refund back', 'Refund back failed'],
    ['Payment on account', 'Payment wire reversed: Mistake'],
  ]);
});

test('so does a settlement whose money came before the invoice', async () => {
  const firm = await world.newFirm();
  const { id: invoiceId } = await firm.invoice();
  const { payment } = await firm.mutate('settleInvoice', { invoiceId, receivedOn: '2020-01-01', externalId: 'early' });
  await firm.mutate('reversePayment', { paymentId: payment.id, reason: 'Bounced' });
  expect(await reversals(firm)).toEqual([['Payment for invoice INV-000001', 'Payment early reversed: Bounced']]);
});

test('an event leads to the one before it about the same subject, for staff', async () => {
  const firm = await world.newFirm();
  const [{ id: invoiceId, customer }] = [await firm.invoice(), await firm.invoice()];
  await firm.mutate('writeOffInvoice', { invoiceId, amount: usd('1') });
  const query =
    '{ recentEvents(first: 1) { nodes { previous { subjectId type previous { type previous { type } } } } } }';
  expect((await firm.query(query)).recentEvents.nodes).toEqual([
    { previous: { subjectId: invoiceId, type: 'invoice.sent', previous: { type: 'invoice.created', previous: null } } },
  ]);
  const theirs = await withNewKey(firm, { customerId: customer.id });
  expect((await theirs.query(query)).recentEvents.nodes).toEqual([{ previous: null }]);
});

test("a customer's usual currency is that of an invoice, else of a payment, else of a draft", async () => {
  const firm = await world.newFirm();
  const { id: customerId } = await firm.customer();
  const seen = [];
  for (const step of [
    () => firm.invoice({ currency: 'CAD' }),
    () => firm.draft({ customerId, currency: 'GBP' }),
    () => firm.mutate('recordPayment', { customerId, amount: { amount: '1', currency: 'CHF' }, externalId: 'wire' }),
    () => firm.invoice({ customerId, currency: 'EUR' }),
    () => firm.draft({ customerId, currency: 'USD' }),
  ]) {
    await step();
    seen.push((await firm.read('Customer', customerId, 'usualCurrency')).usualCurrency);
  }
  expect(seen).toEqual([null, 'GBP', 'CHF', 'EUR', 'EUR']);
});
