// What the firm owes a customer arrives as a payment that is not applied, so it can be applied or refunded like any.
import { pluck, present } from '../../../platform/values/collections';
import type { Currency } from '../../../platform/values/currency';
import type { Day } from '../../../platform/values/dates';
import { describeMoney, toMoneyInput } from '../../../platform/values/money';
import type { Books } from '../../../platform/writer/books';
import type { Customer } from '../../customers/customer.entity';
import { postTransaction } from '../../ledger/post-transaction';
import { refuseBefore } from '../../ledger/posting-date';
import { loadStandardAccount } from '../../ledger/standard-accounts';
import { CREDIT_BROUGHT_FORWARD } from '../../payments/accounts';
import { Payment } from '../../payments/payment.entity';
import { recordPayment } from '../../payments/record-payment';
import { badRow, type Verdict } from '../importer';
import { againstOpeningBalances } from '../against-opening-balances';
import { folded } from '../spelling';
import { loadRowSteps } from '../steps';

export interface Credit {
  customer: Customer;
  number: string | undefined;
  issuedOn: Day;
  effectiveOn: Day;
  amount: bigint;
  currency: Currency;
}

export async function loadCredits(books: Books, credits: Credit[]): Promise<(credit: Credit) => Verdict> {
  const stored = await books.transaction.findEach(Payment, 'externalId', credits.map(externalIdOf));
  const fresh = credits.filter((credit) => !stored.has(externalIdOf(credit)));
  const book = fresh.length > 0 ? await loadBooking(books, fresh) : undefined;

  return (credit) => {
    const { amount, currency } = credit;
    const payment = stored.get(externalIdOf(credit));
    if (payment?.amount === amount && payment.currency === currency) return { outcome: 'KNOWN' };
    if (payment) {
      const message = `This credit was imported before as ${describeMoney(payment.amount, payment.currency)}. An import changes none.`;
      throw badRow(message, 'DUPLICATE', payment.id);
    }
    refuseBefore(credit.issuedOn, credit.effectiveOn, 'effectiveOn', 'the credit arose');
    present(book)(credit);
    return { outcome: 'NEW' };
  };
}

async function loadBooking(books: Books, credits: Credit[]): Promise<(credit: Credit) => void> {
  const account = (await loadStandardAccount(books.transaction, CREDIT_BROUGHT_FORWARD))(books);
  const inputs = credits.map((credit) => {
    const { customer, effectiveOn, amount, currency } = credit;
    const accountCode = account.code;
    return {
      payment: {
        customerId: customer.id,
        amount: toMoneyInput(credit),
        externalId: externalIdOf(credit),
        receivedOn: effectiveOn,
        accountCode,
      },
      // Not by name, which no erasure could take out of the ledger.
      clearing: againstOpeningBalances(`Credit of customer ${customer.id} brought forward`, effectiveOn, [
        { accountCode, currency, amount: -amount },
      ]),
    };
  });
  const [recording, posting] = await Promise.all([
    loadRowSteps(books, recordPayment, pluck(inputs, 'payment')),
    loadRowSteps(books, postTransaction, pluck(inputs, 'clearing')),
  ]);
  // It may be staged, and not yet written.
  for (const { accounts } of [recording.loaded, posting.loaded.funds]) accounts.set(account.code, account);

  return (credit) => {
    const { payment, clearing } = present(inputs[credits.indexOf(credit)]);
    recording.run(payment);
    posting.run(clearing);
  };
}

/** It keeps the credit from being booked twice, so it must not change. */
function externalIdOf({ customer, number, issuedOn, amount, currency }: Credit): string {
  const name =
    number === undefined ? `${describeMoney(amount, currency)} of ${issuedOn}` : folded(number).toUpperCase();
  return `Brought forward: ${name} (${customer.id})`;
}
