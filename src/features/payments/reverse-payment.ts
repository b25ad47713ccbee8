import { pluck, present } from '../../platform/values/collections';
import { money } from '../../platform/values/money';
import { Refusal } from '../../platform/values/refusal';
import { STORED_LIST_SIZE } from '../../platform/values/sizes';
import type { Operation } from '../../platform/writer/operation';
import { announceAmounts } from '../invoices/post-movements';
import { withReason } from '../ledger/journal';
import { postingDate } from '../ledger/posting-date';
import { allocationsIn } from './allocations';
import { ReversePaymentInput } from './api/payment.inputs';
import { atBankOf, checkStated, eventDetails, undone } from './at-bank';
import { applyFreedCredit, freedCreditBeside, loadForReopening } from './freed-credit';
import { LoadedPayments } from './loaded-payments';
import { amountLeft, planWithdrawal, refuseEarlyWithdrawal, withdrawalChanges } from './money-out';
import { Payment } from './payment.entity';
import { refundedButNotTakenBack } from './standing';

/** The bank takes back all of a payment. What was refunded of it is then owed by the customer. */
export const reversePayment: Operation<ReversePaymentInput, { payment: Payment }, LoadedPayments> = {
  name: 'reversePayment',
  input: ReversePaymentInput,
  returns: { payment: Payment },
  size: () => STORED_LIST_SIZE,
  check: (input) => checkStated(input),

  async load(transaction, inputs) {
    const loaded = new LoadedPayments(transaction);
    const ids = pluck(inputs, 'paymentId');
    const [payments] = await Promise.all([loaded.loadWithHistories(ids), loaded.bankSides.load(ids, inputs)]);
    await Promise.all([
      loadForReopening(
        loaded,
        payments.flatMap(({ id }) => allocationsIn(loaded.paymentHistories.of(id))),
      ),
      loaded.loadRecoveryAccountFor(payments),
    ]);
    return loaded;
  },

  decide(books, { paymentId, reason, ...input }, loaded) {
    const payment = loaded.payment(paymentId);
    const standing = loaded.standingOf(payment);
    const left = amountLeft(payment, standing);
    const refunded = refundedButNotTakenBack(standing);
    if (left + refunded === 0n) {
      const message = `This payment was reversed on ${present(standing.reversedOn)}.`;
      throw new Refusal('ALREADY_REVERSED', ['paymentId'], message);
    }
    const effectiveOn = postingDate(books, input.effectiveOn, 'effectiveOn');
    const withdrawal = planWithdrawal(loaded, payment, left);
    refuseEarlyWithdrawal(withdrawal, effectiveOn, 'effectiveOn');
    const takenBack = left + refunded;
    const earlier = loaded.bankSides.ofArrival(payment);
    // It is less only where the first release, which knew no fees, has reversed a part.
    const usual = takenBack === payment.amount ? undone(earlier) : undefined;
    const atBank = atBankOf({ amount: -takenBack, currency: payment.currency }, input, { usual, earlier });

    const changes = withdrawalChanges('REVERSAL', payment, withdrawal, loaded.invoices);
    // A payment that was refunded in full has nothing to undo, but is reversed all the same.
    if (changes.length === 0) changes.push({ kind: 'REVERSAL', paymentId });
    const otherSide: Record<string, bigint> = {};
    if (refunded > 0n) {
      changes.push({ kind: 'REFUND_TO_RECOVER', paymentId, recovery: refunded });
      otherSide[loaded.recoveryCode(books)] = refunded;
    }

    const description = withReason(`Payment ${payment.externalId ?? payment.id} reversed`, reason);
    loaded.post(books, { description, effectiveOn, subject: payment, changes, otherSide }, [
      { payment, amount: -takenBack, atBank },
    ]);
    const amountTakenBack = money(takenBack, payment.currency);
    loaded.announce(books, 'payment.reversed', payment, {
      reason,
      amountTakenBack,
      ...eventDetails(atBank, payment.currency),
    });
    applyFreedCredit(books, loaded, freedCreditBeside(loaded, payment), withdrawal.fromInvoices, effectiveOn);
    announceAmounts(books, loaded.invoicesIn(withdrawal.fromInvoices).values());
    return { payment };
  },
};
