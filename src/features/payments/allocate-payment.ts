import { pluck } from '../../platform/values/collections';
import type { Operation } from '../../platform/writer/operation';
import { announceAmounts } from '../invoices/post-movements';
import { postingDate, refuseBefore } from '../ledger/posting-date';
import { AllocatePaymentInput } from './api/payment.inputs';
import { LoadedPayments } from './loaded-payments';
import { applyCredit } from './money-in';
import { Payment } from './payment.entity';
import { exactShares, refuseBeforePayable } from './shares';

export const allocatePayment: Operation<AllocatePaymentInput, { payment: Payment }, LoadedPayments> = {
  name: 'allocatePayment',
  input: AllocatePaymentInput,
  returns: { payment: Payment },
  size: ({ allocations }) => allocations.length,

  async load(transaction, inputs) {
    const loaded = new LoadedPayments(transaction);
    await Promise.all([
      loaded.loadPayments(pluck(inputs, 'paymentId')),
      loaded.loadInvoices(inputs.flatMap(({ allocations }) => pluck(allocations, 'invoiceId'))),
    ]);
    return loaded;
  },

  decide(books, input, loaded) {
    const payment = loaded.payment(input.paymentId);
    const { amountUnapplied, lastUnappliedOn } = loaded.standingOf(payment);
    const shares = exactShares(payment, amountUnapplied, input.allocations, loaded.invoices);
    const effectiveOn = postingDate(books, input.effectiveOn, 'effectiveOn');
    refuseBefore(lastUnappliedOn, effectiveOn, 'effectiveOn', 'this money became credit');
    for (const share of shares) refuseBeforePayable(share, effectiveOn, 'effectiveOn');

    applyCredit(books, loaded, payment, shares, effectiveOn);
    loaded.announce(books, 'payment.allocated', payment);
    announceAmounts(books, pluck(shares, 'invoice'));
    return { payment };
  },
};
