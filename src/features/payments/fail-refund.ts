import { pluck, present } from '../../platform/values/collections';
import type { Day } from '../../platform/values/dates';
import { found, Refusal } from '../../platform/values/refusal';
import { STORED_LIST_SIZE } from '../../platform/values/sizes';
import type { Books } from '../../platform/writer/books';
import type { Operation } from '../../platform/writer/operation';
import { lastDayOf } from '../invoices/movement-dates';
import { announceAmounts, type MovementPosting } from '../invoices/post-movements';
import { postingDate, refuseBefore } from '../ledger/posting-date';
import { FailRefundInput } from './api/refund.types';
import { type AtBank, atBankOf, checkStated, eventDetails, undone } from './at-bank';
import { REFUND_FAILURE_KEY } from './ledger-keys';
import { LoadedPayments } from './loaded-payments';
import { bookArrival, shareOut } from './money-in';
import type { Payment } from './payment.entity';
import { failedOn, refundedPaymentId, reopenedBy } from './refund-history';
import { Refund } from './refund.entity';
import { refundSnapshot } from './snapshots';
import { refundedButNotTakenBack } from './standing';

/** The money comes back, and pays the invoices that the refund reopened as far as they are still payable. */
export const failRefund: Operation<FailRefundInput, { refund: Refund }, LoadedPayments> = {
  name: 'failRefund',
  input: FailRefundInput,
  returns: { refund: Refund },
  size: () => STORED_LIST_SIZE,
  check: (input) => checkStated(input),

  async load(transaction, inputs) {
    const loaded = new LoadedPayments(transaction);
    const refundIds = pluck(inputs, 'refundId');
    await Promise.all([loaded.loadRefunds(refundIds), loaded.refundHistories.load(refundIds)]);
    const histories = [...loaded.refunds.values()].map(({ id }) => loaded.refundHistories.of(id));
    const [payments] = await Promise.all([
      loaded.loadPayments(histories.map(refundedPaymentId)),
      loaded.bankSides.load(histories.map(refundedPaymentId), inputs),
      loaded.loadInvoices(pluck(histories.flat(), 'invoiceId')),
    ]);
    await loaded.loadRecoveryAccountFor(payments.filter((payment) => loaded.standingOf(payment).reversedOn));
    return loaded;
  },

  decide(books, input, loaded) {
    const refund = found(loaded.refunds.get(input.refundId), 'refund', ['refundId']);
    const paymentId = refundedPaymentId(loaded.refundHistories.of(refund.id));
    const payment = loaded.payment(paymentId);
    const history = loaded.refundHistories.of(refund.id).filter((movement) => movement.paymentId === paymentId);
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
    const { reversedOn } = loaded.standingOf(payment);
    refuseBefore(reversedOn, effectiveOn, 'effectiveOn', 'its payment was reversed');
    refuseBefore(lastDayOf(history), effectiveOn, 'effectiveOn', 'the corrected payment took the refund over');
    const earlier = loaded.bankSides.of(history.filter(({ kind }) => kind === 'REFUND'));
    const atBank = atBankOf(refund, input, { usual: undone(earlier), earlier });

    const reopened = reversedOn ? [] : reopenedBy(refund.id, history);
    const shares = shareOut(
      refund.amount,
      reopened.map(({ invoiceId, amount }) => ({ invoice: present(loaded.invoices.get(invoiceId)), amount })),
    );
    if (reversedOn) {
      bookRecovery(books, loaded, payment, refund, effectiveOn, atBank);
    } else {
      const arrival = { ...namesOf(refund), on: effectiveOn, amount: refund.amount, atBank, shares };
      bookArrival(books, loaded, payment, { ...arrival, kind: 'REFUND_FAILURE' });
    }
    const failure = { status: 'FAILED', failedOn: effectiveOn, ...eventDetails(atBank, refund.currency) };
    books.emit('refund.failed', refundSnapshot(refund, { paymentId, ...failure }));
    loaded.announce(books, 'payment.refund_failed', payment);
    announceAmounts(books, pluck(shares, 'invoice'));
    return { refund };
  },
};

/** A reversed payment pays nothing. Its refund was owed back, and now has come back. */
function bookRecovery(
  books: Books,
  loaded: LoadedPayments,
  payment: Payment,
  refund: Refund,
  effectiveOn: Day,
  back: AtBank,
): void {
  const code = loaded.recoveryCode(books);
  const post = (kind: 'REFUND_TO_RECOVER' | 'REFUND_FAILURE', recovery: bigint, names: Names, atBank?: AtBank): void =>
    loaded.post(
      books,
      {
        ...names,
        effectiveOn,
        subject: payment,
        changes: [{ kind, paymentId: payment.id, recovery }],
        otherSide: { [code]: recovery },
      },
      [{ payment, amount: -recovery, atBank }],
    );

  const missed = refundedButNotTakenBack(loaded.standingOf(payment));
  const description = `Rest of payment ${payment.externalId ?? payment.id} reversed`;
  if (missed > 0n) post('REFUND_TO_RECOVER', missed, { description });
  post('REFUND_FAILURE', -refund.amount, namesOf(refund), back);
}

type Names = Pick<MovementPosting, 'key' | 'description' | 'documentId'>;

function namesOf({ id, externalId }: Refund): Required<Names> {
  return { key: REFUND_FAILURE_KEY + id, description: `Refund ${externalId} failed`, documentId: id };
}
