import type { Transaction } from '../../platform/database/transaction';
import { pluck, present } from '../../platform/values/collections';
import { describeMoney } from '../../platform/values/money';
import type { Invoice } from '../invoices/invoice.entity';
import { Movement } from '../invoices/movement.entity';
import { Payment } from '../payments/payment.entity';
import { failedOn } from '../payments/refund-history';
import { Refund } from '../payments/refund.entity';
import { STRIPE_CLEARING } from './accounts';
import type { Amount } from './amounts';
import { type BookingResult, waiting } from './booking-result';
import { isReversed } from './find-booked';
import { StripeEvent } from './stripe-event.entity';

/** A record under such an id is another of Stripe's payments or refunds. */
const STRIPE_ID = /^(pi|re|pyr)_/;

/** Holds a payment back if the firm has put as much into `stripe-clearing` for this invoice, without Stripe's id. */
export async function waitIfPaidByHand(
  transaction: Transaction,
  invoice: Invoice,
  told: Amount,
): Promise<BookingResult | undefined> {
  const movements = await transaction.findAll(Movement, 'invoiceId', [invoice.id]);
  for (const payment of await transaction.findAll(Payment, 'id', pluck(movements, 'paymentId'))) {
    if (payment.accountCode !== STRIPE_CLEARING || !(await looksAlike(transaction, payment, told))) continue;
    if (await isReversed(transaction, payment)) continue;
    return possibleDuplicate(payment, `A payment of invoice ${present(invoice.number)}`, payment.receivedOn);
  }
  return undefined;
}

/** Holds a refund back if the firm has refunded as much of the payment, without Stripe's id. */
export async function waitIfRefundedByHand(
  transaction: Transaction,
  history: readonly Movement[],
  told: Amount,
): Promise<BookingResult | undefined> {
  for (const refund of await transaction.findAll(Refund, 'id', pluck(history, 'documentId'))) {
    if (failedOn(history, refund.id) || !(await looksAlike(transaction, refund, told))) continue;
    return possibleDuplicate(refund, `The refund ${JSON.stringify(refund.externalId)}`, refund.refundedOn);
  }
  return undefined;
}

export function isLinked(transaction: Transaction, lookAlikeId: string): Promise<boolean> {
  return transaction
    .select(StripeEvent)
    .andWhere('item.isSameMoney AND item.lookAlikeId = :lookAlikeId', { lookAlikeId })
    .getExists();
}

async function looksAlike(transaction: Transaction, record: Payment | Refund, { amount }: Amount): Promise<boolean> {
  if (record.amount !== amount || STRIPE_ID.test(record.externalId ?? '')) return false;
  return !(await isLinked(transaction, record.id));
}

function possibleDuplicate({ id, amount, currency }: Payment | Refund, name: string, day: string): BookingResult {
  const message = `${name}, for ${describeMoney(amount, currency)} on ${day}, was recorded without Stripe's id. Say whether this is the same money.`;
  return { ...waiting('POSSIBLE_DUPLICATE', message), lookAlikeId: id };
}
