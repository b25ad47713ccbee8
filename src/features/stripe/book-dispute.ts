import { pluck } from '../../platform/values/collections';
import type { Books } from '../../platform/writer/books';
import { transactionSnapshot } from '../ledger/journal';
import { LedgerTransaction } from '../ledger/ledger-transaction.entity';
import { post } from '../ledger/post';
import { postingDate } from '../ledger/posting-date';
import { DISPUTES, STRIPE_CLEARING } from './accounts';
import { amountOf } from './amounts';
import { BOOKED, type BookingResult, unclearAmount, waiting, waitingForPayment } from './booking-result';
import { findPayment } from './find-booked';
import { postingDay } from './posting-day';
import type { StripeEvent } from './stripe-event.entity';

/** Moves disputed funds out of Stripe's balance, or back. The invoice stays paid. */
export async function bookDispute(books: Books, event: StripeEvent, related: StripeEvent[]): Promise<BookingResult> {
  const { kind, objectId, paymentIntentId } = event;
  const withdrawals = related.filter(
    (other) => other.kind === 'DISPUTE_WITHDRAWAL' && other.objectId === objectId && other.ordinal <= event.ordinal,
  );
  const posted = await books.transaction.findAll(
    LedgerTransaction,
    'idempotencyKey',
    [event, ...withdrawals].map(disputeKey),
  );
  if (posted.some(({ idempotencyKey }) => idempotencyKey === disputeKey(event))) return BOOKED;

  const payment = await findPayment(books.transaction, event);
  if (!payment) return waitingForPayment(event);
  const told = amountOf(event);
  if (!told) return unclearAmount(event, 'post it with postTransaction and dismiss this event');
  const isWithdrawal = kind === 'DISPUTE_WITHDRAWAL';
  if (!isWithdrawal && posted.length === 0) {
    return waiting('WITHDRAWAL_NOT_BOOKED', `The withdrawal of the funds in dispute ${objectId} is not booked yet.`);
  }

  const expense = isWithdrawal ? told.amount : -told.amount;
  const lines = [
    { accountCode: DISPUTES, currency: told.currency, amount: expense },
    { accountCode: STRIPE_CLEARING, currency: told.currency, amount: -expense },
  ];
  const day = postingDay(books, event, payment.receivedOn, ...pluck(posted, 'effectiveOn'));
  const transaction = post(books, {
    key: disputeKey(event),
    description: `Funds ${isWithdrawal ? 'withdrawn' : 'reinstated'} in dispute ${objectId} of payment ${paymentIntentId}`,
    effectiveOn: postingDate(books, day, 'effectiveOn'),
    lines,
  });
  books.emit('transaction.posted', transactionSnapshot(transaction, lines));
  return BOOKED;
}

export function disputeKey({ kind, objectId, ordinal }: { kind: string; objectId: string; ordinal: number }): string {
  return `STRIPE_${kind}_${objectId}${ordinal > 1 ? `_${ordinal}` : ''}`;
}
