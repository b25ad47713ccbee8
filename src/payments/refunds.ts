import type { Snapshot } from '../books/event.entity';
import type { Operation } from '../books/operation';
import { Invoice } from '../invoices/invoice.entity';
import { announceAmounts } from '../invoices/post-movements';
import { withReason } from '../ledger/journal';
import { postingDate, refuseBefore } from '../ledger/posting-date';
import { pluck, present } from '../values/collections';
import type { Day } from '../values/dates';
import { describeMoney, type MoneyInput, toMinorUnits, toMinorUnitsIn } from '../values/money';
import { found, Refusal, refuseTakenExternalId } from '../values/refusal';
import { bookArrival, shareOut } from './money-in';
import { amountLeft, bookWithdrawal, planWithdrawal, refuseEarlyWithdrawal } from './money-out';
import { Refund } from './refund.entity';
import { failedOn, loadPayment, paymentSnapshot } from './standing';

export interface RefundPayment {
  paymentId: string;
  amount: MoneyInput;
  externalId: string;
  refundedOn?: Day;
  reason?: string;
}

export const refundPayment: Operation<RefundPayment, { refund: Refund }> = {
  name: 'refundPayment',
  returns: { refund: Refund },

  check({ amount }) {
    toMinorUnits(amount, ['amount', 'amount']);
  },

  async decide(books, input) {
    const { externalId, reason } = input;
    const [holder] = await books.transaction.findAll(Refund, 'externalId', [externalId]);
    refuseTakenExternalId(holder, 'refund');
    const { payment, history } = await loadPayment(books.transaction, input.paymentId);
    const { customerId, currency } = payment;
    const amount = toMinorUnitsIn(currency, input.amount, ['amount']);
    const left = amountLeft(payment, history);
    if (amount > left) {
      throw new Refusal(
        'AMOUNT_TOO_LARGE',
        ['amount', 'amount'],
        `${describeMoney(left, currency)} of this payment is left to refund.`,
      );
    }
    const refundedOn = postingDate(books, input.refundedOn, 'refundedOn');
    const withdrawal = planWithdrawal(payment, history, amount);
    refuseEarlyWithdrawal(withdrawal, refundedOn, 'refundedOn');

    const id = books.newId(Refund);
    const refund = books.insert(Refund, {
      id,
      paymentId: payment.id,
      customerId,
      currency,
      amount,
      refundedOn,
      externalId,
      reason: reason ?? null,
    });
    const { movements, invoices } = await bookWithdrawal(books, payment, withdrawal, {
      kind: 'REFUND',
      key: `REFUND_${id}`,
      description: withReason(`Refund ${externalId}`, reason),
      documentId: id,
      effectiveOn: refundedOn,
    });
    books.emit('refund.created', snapshotOf(refund, { status: 'SUCCEEDED' }));
    books.emit('payment.refunded', paymentSnapshot(payment, [...history, ...movements]));
    announceAmounts(books, invoices);
    return { refund };
  },
};

export interface FailRefund {
  refundId: string;
  effectiveOn?: Day;
}

/** The money comes back, and pays the invoices that the refund reopened as far as they are still due. */
export const failRefund: Operation<FailRefund, { refund: Refund }> = {
  name: 'failRefund',
  returns: { refund: Refund },

  async decide(books, input) {
    const refund = found(await books.transaction.find(Refund, input.refundId), 'refund', ['refundId']);
    const { payment, history } = await loadPayment(books.transaction, refund.paymentId);
    const earlierFailure = failedOn(history, refund.id);
    if (earlierFailure) {
      throw new Refusal(
        'ALREADY_REVERSED',
        ['refundId'],
        `This refund already failed, on ${earlierFailure}.`,
        refund.id,
      );
    }
    const effectiveOn = postingDate(books, input.effectiveOn, 'effectiveOn');
    refuseBefore(refund.refundedOn, effectiveOn, 'effectiveOn', 'the refund was made');

    const reopenings = history.filter(({ documentId, invoiceId }) => documentId === refund.id && invoiceId);
    const invoices = await books.transaction.findEach(
      Invoice,
      'id',
      reopenings.map(({ invoiceId }) => present(invoiceId)),
    );
    const shares = shareOut(
      refund.amount,
      reopenings.map(({ invoiceId, dueChange }) => ({
        invoice: present(invoices.get(present(invoiceId))),
        amount: dueChange,
      })),
    );
    const movements = bookArrival(books, payment, {
      kind: 'REFUND_FAILURE',
      key: `REFUND_FAILURE_${refund.id}`,
      description: `Refund ${refund.externalId} failed`,
      documentId: refund.id,
      on: effectiveOn,
      amount: refund.amount,
      shares,
    });
    books.emit('refund.failed', snapshotOf(refund, { status: 'FAILED', failedOn: effectiveOn }));
    books.emit('payment.refund_failed', paymentSnapshot(payment, [...history, ...movements]));
    announceAmounts(books, pluck(shares, 'invoice'));
    return { refund };
  },
};

function snapshotOf(
  { id, paymentId, customerId, currency, amount, refundedOn, externalId, reason }: Refund,
  details: object,
): Snapshot {
  return {
    id,
    paymentId,
    customerId,
    currency,
    refundedOn,
    externalId,
    reason,
    ...details,
    amounts: { amount: String(amount) },
  };
}
