import { present } from '../../../platform/values/collections';
import type { Books } from '../../../platform/writer/books';
import { loadSteps } from '../../../platform/writer/steps';
import { lastDayOf } from '../../invoices/movement-dates';
import { firstOpenDay } from '../../ledger/posting-date';
import { LoadedPayments } from '../../payments/loaded-payments';
import { backdateReplaced, loadReplaceable } from '../../payments/replacement';
import { reversePayment } from '../../payments/reverse-payment';

/** Takes payments out of every open day. Says why, for each that must stay. A batch has many, so they are loaded together. */
export async function voidPayments(books: Books, paymentIds: string[], reason: string): Promise<string[]> {
  if (paymentIds.length === 0) return [];
  const inputs = paymentIds.map((paymentId) => ({ paymentId, reason }));
  const reversing = await loadSteps(books, reversePayment, inputs);
  const { loaded } = reversing;
  const kept: string[] = [];
  const late: string[] = [];
  for (const id of paymentIds) {
    const payment = loaded.payment(id);
    const { reversedOn, amountRefunded } = loaded.standingOf(payment);
    if (reversedOn) kept.push(`Payment ${id} had been reversed already, on ${reversedOn}.`);
    else if (amountRefunded > 0n) kept.push(`Payment ${id} stays in the books, because some of it has been refunded.`);
    else {
      // It cannot be reversed before the last thing that was done with it.
      const effectiveOn = firstOpenDay(books, present(lastDayOf(loaded.paymentHistories.of(id))));
      reversing.run({ paymentId: id, reason, effectiveOn });
      if (effectiveOn > firstOpenDay(books, payment.receivedOn)) late.push(id);
    }
  }

  await books.staging.writeStep();
  const reversed = new LoadedPayments(books.transaction);
  await loadReplaceable(reversed, late);
  for (const id of late) backdateReplaced(books, reversed, id, firstOpenDay(books, reversed.payment(id).receivedOn));
  return kept;
}
