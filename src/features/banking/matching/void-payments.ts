import { pluck } from '../../../platform/values/collections';
import { money } from '../../../platform/values/money';
import type { Books } from '../../../platform/writer/books';
import { announceAmounts } from '../../invoices/post-movements';
import { applyFreedCredit, freedCreditBeside, loadForReopening } from '../../payments/freed-credit';
import { linksIn } from '../../payments/links';
import { LoadedPayments } from '../../payments/loaded-payments';
import { undoHistory } from '../../payments/move-history';

/** Takes payments out of every open day, as a correction does with the old one. Says why for each that must stay. */
export async function voidPayments(books: Books, paymentIds: string[], reason: string): Promise<string[]> {
  if (paymentIds.length === 0) return [];
  const loaded = new LoadedPayments(books.transaction);
  const payments = await loaded.loadWithHistories(paymentIds);
  await Promise.all([
    loadForReopening(loaded, linksIn(payments.flatMap(({ id }) => loaded.paymentHistories.of(id)))),
    loaded.bankSides.load(pluck(payments, 'id')),
  ]);

  return payments.flatMap((payment) => {
    const { reversedOn, amountRefunded } = loaded.standingOf(payment);
    if (reversedOn) return `Payment ${payment.id} had been reversed already, on ${reversedOn}.`;
    if (amountRefunded > 0n) return `Payment ${payment.id} stays in the books, because some of it has been refunded.`;

    const history = loaded.paymentHistories.of(payment.id);
    const invoices = [...loaded.invoicesIn(history).values()].filter(({ status }) => status !== 'CANCELLED');
    const dueBefore = pluck(invoices, 'amountDue');
    const freed = freedCreditBeside(loaded, payment);
    undoHistory({ books, loaded, name: reason }, payment);
    const amountTakenBack = money(payment.amount, payment.currency);
    loaded.announce(books, 'payment.reversed', payment, { reason, amountTakenBack });
    const reopened = invoices.map(({ id, amountDue }, index) => ({
      invoiceId: id,
      amount: amountDue - (dueBefore[index] ?? 0n),
    }));
    applyFreedCredit(books, loaded, freed, reopened, payment.receivedOn);
    announceAmounts(books, invoices);
    return [];
  });
}
