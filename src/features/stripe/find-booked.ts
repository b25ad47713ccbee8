import type { Transaction } from '../../platform/database/transaction';
import { pluck, present } from '../../platform/values/collections';
import { Payment } from '../payments/payment.entity';
import { Refund } from '../payments/refund.entity';
import { findStanding, findStandings } from '../payments/standing';
import { StripeEvent } from './stripe-event.entity';

/**
 * For each PaymentIntent, the payment with its id or the one linked to it. The latest, if that was replaced.
 * Of two, the linked one counts only in place of one that is reversed.
 */
export async function findPayments(
  transaction: Transaction,
  intentIds: readonly string[],
): Promise<(Payment | undefined)[]> {
  const holders = await transaction.findEach(Payment, 'externalId', intentIds);
  const held = [...holders.values()];
  const standings = await findStandings(transaction, pluck(held, 'id'));
  const standing = new Set(
    held.filter((_, index) => !standings[index]?.reversedOn).map(({ externalId }) => externalId),
  );
  const open = intentIds.filter((id) => !standing.has(id));
  const events = await transaction.findAll(StripeEvent, 'paymentIntentId', open);
  // An answer goes last, to win over the reversed payment that the question was about.
  for (const event of events.sort((left, right) => Number(left.isSameMoney) - Number(right.isSameMoney))) {
    const linkedId = event.isSameMoney ? event.lookAlikeId : event.replacesPaymentId;
    if (event.kind !== 'PAYMENT' || !linkedId) continue;
    const linked = await latestReplacement(transaction, present(await transaction.find(Payment, linkedId)));
    if (holders.has(event.paymentIntentId) && (await isReversed(transaction, linked))) continue;
    holders.set(event.paymentIntentId, linked);
  }
  return intentIds.map((id) => holders.get(id));
}

export async function findPayment(transaction: Transaction, event: StripeEvent): Promise<Payment | undefined> {
  return (await findPayments(transaction, [event.paymentIntentId]))[0];
}

/** The refund with Stripe's id, or the one linked to it. */
export async function findRefund(
  transaction: Transaction,
  event: Pick<StripeEvent, 'objectId' | 'paymentIntentId'>,
): Promise<Refund | undefined> {
  const [holder] = await transaction.findAll(Refund, 'externalId', [event.objectId]);
  if (holder) return holder;
  const related = await transaction.findAll(StripeEvent, 'paymentIntentId', [event.paymentIntentId]);
  const link = related.find(({ objectId, isSameMoney }) => isSameMoney && objectId === event.objectId);
  return link && transaction.find(Refund, present(link.lookAlikeId));
}

export async function isReversed(transaction: Transaction, payment: Payment): Promise<boolean> {
  return (await findStanding(transaction, payment.id)).reversedOn !== null;
}

async function latestReplacement(transaction: Transaction, payment: Payment): Promise<Payment> {
  const [replacement] = await transaction.findAll(Payment, 'replacesPaymentId', [payment.id]);
  return replacement ? latestReplacement(transaction, replacement) : payment;
}
