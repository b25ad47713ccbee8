import { pluck, present } from '../../platform/values/collections';
import type { Day } from '../../platform/values/dates';
import { Refusal } from '../../platform/values/refusal';
import type { Operation } from '../../platform/writer/operation';
import type { Invoice } from '../invoices/invoice.entity';
import { announceAmounts, type Change } from '../invoices/post-movements';
import { postingDate, refuseBefore } from '../ledger/posting-date';
import { type Allocation, allocationKeysIn, allocationsIn } from './allocations';
import { UnallocatePaymentInput } from './api/payment.inputs';
import { LoadedPayments } from './loaded-payments';
import { Payment } from './payment.entity';

export const unallocatePayment: Operation<UnallocatePaymentInput, { payment: Payment }, LoadedPayments> = {
  name: 'unallocatePayment',
  input: UnallocatePaymentInput,
  returns: { payment: Payment },

  async load(transaction, inputs) {
    const loaded = new LoadedPayments(transaction);
    const paymentIds = pluck(inputs, 'paymentId');
    await Promise.all([
      loaded.loadPayments(paymentIds),
      loaded.loadInvoices(pluck(inputs, 'invoiceId')),
      loaded.loadPartialHistories(paymentIds, allocationKeysIn(inputs)),
    ]);
    return loaded;
  },

  decide(books, input, loaded) {
    const payment = loaded.payment(input.paymentId);
    const invoice = loaded.invoice(input.invoiceId);
    const [allocation] = allocationsIn(
      loaded.knownMovementsOf(payment).filter(({ invoiceId }) => invoiceId === invoice.id),
    );
    if (!allocation) {
      throw new Refusal('INVALID_INPUT', ['invoiceId'], 'Nothing of this payment is applied to this invoice.');
    }
    const effectiveOn = postingDate(books, input.effectiveOn, 'effectiveOn');
    refuseBeforeAllocation(allocation, effectiveOn, 'effectiveOn');

    loaded.post(books, {
      description: `Payment unallocated from invoice ${present(invoice.number)}`,
      effectiveOn,
      subject: payment,
      changes: [unallocation(invoice, allocation)],
    });
    loaded.announce(books, 'payment.unallocated', payment);
    announceAmounts(books, [invoice]);
    return { payment };
  },
};

export function unallocation(invoice: Invoice, { paymentId, amount }: Allocation): Change {
  return { kind: 'UNALLOCATION', invoice, due: amount, paymentId, credit: amount };
}

export function refuseBeforeAllocation({ lastAppliedOn }: Allocation, day: Day, field: string): void {
  refuseBefore(lastAppliedOn, day, field, 'the payment was applied');
}
