import { pluck } from '../../platform/values/collections';
import { sum } from '../../platform/values/decimal';
import { describeMoney, toMinorUnits, toMinorUnitsIn } from '../../platform/values/money';
import { Refusal, refuseTakenExternalId } from '../../platform/values/refusal';
import { STORED_LIST_SIZE } from '../../platform/values/sizes';
import type { Books } from '../../platform/writer/books';
import type { Operation } from '../../platform/writer/operation';
import { announceAmounts } from '../invoices/post-movements';
import { withReason } from '../ledger/journal';
import { postingDate } from '../ledger/posting-date';
import { RefundPaymentInput } from './api/refund.types';
import { type AtBank, checkStated, eventDetails, refundAtBank } from './at-bank';
import { applyFreedCredit, freedCreditBeside } from './freed-credit';
import { REFUND_KEY } from './ledger-keys';
import { LoadedPayments } from './loaded-payments';
import { amountLeft, planWithdrawal, refuseEarlyWithdrawal, type Withdrawal, withdrawalChanges } from './money-out';
import type { Payment } from './payment.entity';
import { loadForRefunds } from './refund-sources';
import { Refund } from './refund.entity';
import { refundSnapshot } from './snapshots';

export const refundPayment: Operation<RefundPaymentInput, { refund: Refund }, LoadedPayments> = {
  name: 'refundPayment',
  input: RefundPaymentInput,
  returns: { refund: Refund },
  size: () => STORED_LIST_SIZE,

  check(input) {
    toMinorUnits(input.amount, ['amount', 'amount']);
    checkStated(input);
  },

  async load(transaction, inputs) {
    const loaded = new LoadedPayments(transaction);
    const requests = inputs.map(({ paymentId, invoiceId, amount }) => ({
      paymentId,
      invoiceId,
      amount: toMinorUnits(amount, ['amount', 'amount']),
    }));
    await Promise.all([
      loadForRefunds(loaded, requests),
      loaded.loadRefundsByExternalId(pluck(inputs, 'externalId')),
      loaded.bankSides.load(pluck(inputs, 'paymentId'), inputs),
    ]);
    return loaded;
  },

  decide(books, input, loaded) {
    const { externalId, invoiceId, reason } = input;
    refuseTakenExternalId(loaded.refundsByExternalId.get(externalId), 'refund');
    const payment = loaded.payment(input.paymentId);
    const amount = toMinorUnitsIn(payment.currency, input.amount, ['amount']);
    refuseBeyondLeft(loaded, payment, amount, invoiceId);
    const atBank = refundAtBank({ amount, currency: payment.currency }, input, loaded.bankSides.historyOf(payment));
    const refundedOn = postingDate(books, input.refundedOn, 'refundedOn');
    const freed = freedCreditBeside(loaded, payment);
    const preferred = invoiceId === undefined ? freed.flatMap(({ parts }) => parts) : [{ invoiceId, amount }];
    const withdrawal = planWithdrawal(loaded, payment, amount, preferred);
    refuseEarlyWithdrawal(withdrawal, refundedOn, 'refundedOn');

    const refund = stageRefund(books, loaded, payment, { amount, refundedOn, externalId, reason, atBank }, withdrawal);
    applyFreedCredit(books, loaded, freed, withdrawal.fromInvoices, refundedOn);
    announceAmounts(books, loaded.invoicesIn(withdrawal.fromInvoices).values());
    return { refund };
  },
};

type RefundDetails = Pick<Refund, 'amount' | 'refundedOn' | 'externalId'> & { reason?: string; atBank: AtBank };

/** Stages a refund with its transaction and events. The caller announces the invoices that it reopens. */
export function stageRefund(
  books: Books,
  loaded: LoadedPayments,
  payment: Payment,
  { reason, atBank, ...details }: RefundDetails,
  withdrawal: Withdrawal,
): Refund {
  const { id: paymentId, customerId, currency } = payment;
  const refund = loaded.addRefund(books, { ...details, paymentId, customerId, currency, reason: reason ?? null });
  loaded.post(
    books,
    {
      key: REFUND_KEY + refund.id,
      description: withReason(`Refund ${refund.externalId}`, reason),
      effectiveOn: refund.refundedOn,
      subject: payment,
      documentId: refund.id,
      changes: withdrawalChanges('REFUND', payment, withdrawal, loaded.invoices),
    },
    [{ payment, amount: -refund.amount, atBank }],
  );
  books.emit('refund.created', refundSnapshot(refund, { status: 'SUCCEEDED', ...eventDetails(atBank, currency) }));
  loaded.announce(books, 'payment.refunded', payment);
  return refund;
}

function refuseBeyondLeft(
  loaded: LoadedPayments,
  payment: Payment,
  amount: bigint,
  invoiceId: string | undefined,
): void {
  const standing = loaded.standingOf(payment);
  let left = standing.reversedOn ? 0n : amountLeft(payment, standing);
  if (invoiceId !== undefined) {
    const ofInvoice = loaded.knownMovementsOf(payment).filter((movement) => movement.invoiceId === invoiceId);
    if (ofInvoice.length === 0)
      throw new Refusal('INVALID_INPUT', ['invoiceId'], 'This payment did not pay that invoice.');
    left = standing.amountUnapplied - sum(ofInvoice, ({ dueChange }) => dueChange);
  }
  if (amount > left) {
    throw new Refusal(
      'AMOUNT_TOO_LARGE',
      ['amount', 'amount'],
      `${describeMoney(left, payment.currency)} of this payment is left to refund${invoiceId ? ' for that invoice' : ''}.`,
    );
  }
}
