import { Account } from '../stripe/account';
import { Firm, type Reply } from '../support/firm';
import { serveHere, verifyAll } from '../support/operator';
import { emptyDatabase } from '../support/process';
import stored from './format-1-stripe.json';
import { loadDump } from './released-books';

const { hold, paidTwice, refundedTwice, disputedTwice, openDispute, waiting, reversed } = stored.cases;

test("the first release's Stripe events go on working, and what it booked wrongly is listed", async () => {
  const DATABASE_URL = await emptyDatabase('owner');
  loadDump('format-1-stripe.dump', DATABASE_URL);
  const firm = new Firm((await serveHere(DATABASE_URL)).url, stored.apiKey, stored.tenantId);
  const stripe = new Account(firm, `${firm.url}/stripe/${firm.tenantId}`);
  const suspects = async () => {
    const suspectRecords = await firm.list('suspectRecords', 'record { id } kinds');
    return Object.fromEntries(suspectRecords.map(({ record, kinds }: Reply) => [record.id, kinds.join()]));
  };
  const stripeBalances = async () => {
    const { 'stripe-clearing': clearing, disputes } = await firm.balances();
    return [clearing, disputes];
  };
  expect(await stripeBalances()).toEqual(['420.00', '100.00']);
  expect(await suspects()).toEqual({
    [hold.refundId]: 'STRIPE_HOLD_REFUNDED',
    [paidTwice.ownPaymentId]: 'STRIPE_PAYMENT_TWICE',
    [refundedTwice.ownRefundId]: 'STRIPE_REFUND_TWICE',
    [disputedTwice.eventId]: 'STRIPE_DISPUTE_MOVE_LOST',
    [reversed.paymentId]: 'REVERSAL_TOO_SMALL',
  });

  // A dispute of 100 that was withdrawn before the upgrade is told of again, and won.
  await stripe.send({ ...openDispute.withdrawn, id: 'evt_again' }, openDispute.reinstated);
  expect(await stripeBalances()).toEqual(['520.00', undefined]);

  // A payment of 100 waited, with 90 withdrawn, reinstated and withdrawn, and a dismissed refund of 10.
  await firm.mutate('assignStripeEvent', { eventId: waiting.eventId, invoiceId: waiting.invoiceId });
  await firm.mutate('restoreStripeEvent', { eventId: waiting.dismissedId });
  expect(await stripeBalances()).toEqual(['520.00', '90.00']);

  // A payment of 100 had 30 refunded, and its reversal took 70.
  await firm.mutate('assignStripeEvent', { eventId: reversed.eventId, invoiceId: reversed.invoiceId });
  expect(await stripeBalances()).toEqual(['590.00', '90.00']);

  // The advised corrections: 60 and 30 were never refunded, and 100 never came.
  await firm.mutate('failRefund', { refundId: hold.refundId });
  await firm.mutate('failRefund', { refundId: refundedTwice.ownRefundId });
  await firm.mutate('reversePayment', { paymentId: paidTwice.ownPaymentId, reason: 'Booked twice' });
  const allocations = [{ invoiceId: paidTwice.invoiceId, amount: '100.00' }];
  await firm.mutate('allocatePayment', { paymentId: paidTwice.paymentId, allocations });
  expect(await stripeBalances()).toEqual(['580.00', '90.00']);

  expect(Object.values(await suspects())).toEqual(['STRIPE_DISPUTE_MOVE_LOST']);
  expect(await stripe.reasons()).toEqual([]);
  await verifyAll(DATABASE_URL);
});
