import { present } from '../../../platform/values/collections';
import type { Books } from '../../../platform/writer/books';
import { lastDayOf } from '../../invoices/movement-dates';
import { firstOpenDay } from '../../ledger/posting-date';
import { LoadedPayments } from '../../payments/loaded-payments';
import { backdateReplaced, loadReplaceable } from '../../payments/replacement';
import { reversePayment } from '../../payments/reverse-payment';
import { decideStep, loadSteps } from './steps';

/** Takes payments out of every open day. Says why, for each that must stay. A batch has many, so they are loaded together. */
export async function voidPayments(books: Books, paymentIds: string[], reason: string): Promise<string[]> {
  if (paymentIds.length === 0) return [];
  const inputs = paymentIds.map((paymentId) => ({ paymentId, reason }));
  const loaded = await loadSteps(books, reversePayment, inputs);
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
      await decideStep(books, reversePayment, { paymentId: id, reason, effectiveOn }, loaded);
      if (effectiveOn > firstOpenDay(books, payment.receivedOn)) late.push(id);
    }
  }

  await books.staging.writeStep();
  const reversed = new LoadedPayments(books.transaction);
  await loadReplaceable(reversed, late);
  for (const id of late) backdateReplaced(books, reversed, id, firstOpenDay(books, reversed.payment(id).receivedOn));
  return kept;
}
