import { present } from '../../../platform/values/collections';
import { Refusal } from '../../../platform/values/refusal';
import type { Books } from '../../../platform/writer/books';
import type { Operation, Plain } from '../../../platform/writer/operation';
import { firstOpenDay } from '../../ledger/posting-date';
import { reverseTransaction } from '../../ledger/reverse-transaction';
import type { CorrectPaymentInput } from '../../payments/api/payment.inputs';
import { correctPayment } from '../../payments/correct-payment';
import { failRefund } from '../../payments/fail-refund';
import { Payment } from '../../payments/payment.entity';
import { BankLine } from '../bank-line.entity';
import { UnmatchBankLineInput } from './api/match.inputs';
import { type Arrival, findArrivals } from './arrivals';
import { newExternalId } from './bookings';
import { type Booking, MatchedPosting } from './matched-posting.entity';
import { loadAndReleaseMatch, loadLine } from './matches';
import { voidPayments } from './void-payments';

const REASON = 'its bank line was unmatched';

/**
 * Takes back what the match booked, each thing on its own day, so that every open day reads as if the line had never
 * been matched. What has been built on since stays in the books, and the line is freed all the same.
 */
export const unmatchBankLine: Operation<UnmatchBankLineInput, { bankLine: BankLine; kept: string[] }> = {
  name: 'unmatchBankLine',
  input: UnmatchBankLineInput,
  returns: { bankLine: BankLine },

  async decide(books, { lineId, keepBooked }) {
    const line = await loadLine(books, lineId, 'MATCHED', 'unmatched');
    const postings = await loadAndReleaseMatch(books, line);
    await books.staging.writeStep();

    const kept: string[] = [];
    const booked = keepBooked ? [] : postings.toReversed();
    for (const posting of booked) {
      if (!posting.booking || posting.booking === 'PAYMENT') continue;
      try {
        await TAKE_BACK[posting.booking](books, present(posting.recordId), posting, line);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        kept.push(error.message);
      }
    }
    const paymentIds = booked.flatMap(({ booking, recordId }) => (booking === 'PAYMENT' ? present(recordId) : []));
    kept.push(...(await voidPayments(books, paymentIds, REASON)));
    return { bankLine: line, kept };
  },
};

type TakeBack = (books: Books, recordId: string, posting: MatchedPosting, line: BankLine) => Promise<unknown>;

const TAKE_BACK: Record<Exclude<Booking, 'PAYMENT'>, TakeBack> = {
  async ENTRY(books, transactionId, { transactionSequence, effectiveOn }) {
    const [otherSide] = await books.transaction.findAll(MatchedPosting, 'transactionSequence', [transactionSequence]);
    if (otherSide) {
      const message = `The transfer stays in the books, because line ${otherSide.bankLineId} is matched to its other side.`;
      throw new Refusal('DUPLICATE', [], message);
    }
    return books.run(reverseTransaction, {
      transactionId,
      effectiveOn: firstOpenDay(books, effectiveOn),
      reason: REASON,
    });
  },

  REFUND(books, refundId, { effectiveOn }) {
    return books.run(failRefund, { refundId, effectiveOn: firstOpenDay(books, effectiveOn) });
  },

  // A correction that changes nothing enters the payment again without its reversal.
  RETURN: (books, paymentId, _posting, line) => correct(books, paymentId, line, {}),

  async CONVERSION(books, paymentId, _posting, line) {
    const { reversedOn, amountRefunded } = present((await findArrivals(books.transaction, [paymentId]))[0]);
    if (reversedOn || amountRefunded > 0n) {
      const message = `Payment ${paymentId} stays converted, because it has been ${reversedOn ? 'reversed' : 'refunded'} since.`;
      throw new Refusal('INVALID_INPUT', [], message);
    }
    const { accountCode } = await beforeConversion(books, paymentId, line);
    return correct(books, paymentId, line, { accountCode, received: null, fee: null, separate: true });
  },
};

/** Each correction since the match has put another payment between the two. */
async function beforeConversion(books: Books, paymentId: string, line: BankLine): Promise<Arrival> {
  const replacedId = present(present(await books.transaction.find(Payment, paymentId)).replacesPaymentId);
  const replaced = present((await findArrivals(books.transaction, [replacedId]))[0]);
  return replaced.postedCurrency === line.currency ? beforeConversion(books, replacedId, line) : replaced;
}

async function correct(
  books: Books,
  paymentId: string,
  line: BankLine,
  changes: Partial<Plain<CorrectPaymentInput>>,
): Promise<unknown> {
  const externalId = present(await books.transaction.find(Payment, paymentId)).externalId ?? newExternalId(books, line);
  return books.run(correctPayment, { ...changes, paymentId, externalId, reason: REASON });
}
