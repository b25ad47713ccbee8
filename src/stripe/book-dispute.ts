import type { Books } from '../books/books';
import { DISPUTES, STRIPE_CLEARING } from '../ledger/chart';
import { transactionSnapshot } from '../ledger/journal';
import { LedgerTransaction } from '../ledger/ledger-transaction.entity';
import { post } from '../ledger/post';
import { postingDate } from '../ledger/posting-date';
import { amountOf } from './amounts';
import { findPayment } from './book-payment';
import { postingDay } from './booking-step';
import type { StripeEvent, StripeEventKind } from './stripe-event.entity';
import { BOOKED, unclearAmount, type Verdict, waiting, waitingForPayment } from './verdict';

/** Moves disputed funds out of Stripe's balance, or back. The invoice stays paid. */
export async function bookDispute(books: Books, event: StripeEvent): Promise<Verdict> {
  const { kind, objectId, paymentIntentId } = event;
  const keyOf = (step: StripeEventKind): string => `STRIPE_${step}_${objectId}`;
  const posted = await books.transaction.findEach(LedgerTransaction, 'idempotencyKey', [
    keyOf(kind),
    keyOf('DISPUTE_WITHDRAWAL'),
  ]);
  if (posted.has(keyOf(kind))) return BOOKED;

  const payment = await findPayment(books.transaction, event);
  if (!payment) return waitingForPayment(event);
  const told = amountOf(event);
  if (!told) return unclearAmount(event, 'post it with postTransaction and dismiss this event');
  const isWithdrawal = kind === 'DISPUTE_WITHDRAWAL';
  const withdrawal = posted.get(keyOf('DISPUTE_WITHDRAWAL'));
  if (!isWithdrawal && !withdrawal) {
    return waiting('WITHDRAWAL_NOT_BOOKED', `The withdrawal of the funds in dispute ${objectId} is not booked yet.`);
  }

  const expense = isWithdrawal ? told.amount : -told.amount;
  const lines = [
    { accountCode: DISPUTES, currency: told.currency, amount: expense },
    { accountCode: STRIPE_CLEARING, currency: told.currency, amount: -expense },
  ];
  const day = postingDay(books, event, payment.receivedOn, withdrawal?.effectiveOn);
  const transaction = post(books, {
    key: keyOf(kind),
    description: `Funds ${isWithdrawal ? 'withdrawn' : 'reinstated'} in dispute ${objectId} of payment ${paymentIntentId}`,
    effectiveOn: postingDate(books, day, 'effectiveOn'),
    lines,
  });
  books.emit('transaction.posted', transactionSnapshot(transaction, lines));
  return BOOKED;
}
