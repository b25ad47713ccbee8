import type { Operation } from '../books/operation';
import { announceAmounts } from '../invoices/post-movements';
import { withReason } from '../ledger/journal';
import { postingDate } from '../ledger/posting-date';
import type { Day } from '../values/dates';
import { Refusal } from '../values/refusal';
import { amountLeft, bookWithdrawal, planWithdrawal, refuseEarlyWithdrawal } from './money-out';
import { Payment } from './payment.entity';
import { loadPayment, paymentSnapshot, standingOf } from './standing';

export interface ReversePayment {
  paymentId: string;
  effectiveOn?: Day;
  reason: string;
}

export const reversePayment: Operation<ReversePayment, { payment: Payment }> = {
  name: 'reversePayment',
  returns: { payment: Payment },

  async decide(books, { paymentId, reason, ...input }) {
    const { payment, history } = await loadPayment(books.transaction, paymentId);
    const left = amountLeft(payment, history);
    if (left === 0n) {
      const { reversedOn } = standingOf(history);
      throw new Refusal(
        'ALREADY_REVERSED',
        ['paymentId'],
        reversedOn
          ? `This payment was reversed on ${reversedOn}.`
          : 'This payment was refunded in full, so nothing is left to reverse.',
      );
    }
    const effectiveOn = postingDate(books, input.effectiveOn, 'effectiveOn');
    const withdrawal = planWithdrawal(payment, history, left);
    refuseEarlyWithdrawal(withdrawal, effectiveOn, 'effectiveOn');

    const description = withReason(`Payment ${payment.externalId ?? payment.id} reversed`, reason);
    const { movements, invoices } = await bookWithdrawal(books, payment, withdrawal, {
      kind: 'REVERSAL',
      description,
      effectiveOn,
    });
    books.emit('payment.reversed', paymentSnapshot(payment, [...history, ...movements], { reason }));
    announceAmounts(books, invoices);
    return { payment };
  },
};
