import { create } from '../../../platform/database/entity';
import { MoneyInput } from '../../../platform/graphql/money';
import { pluck, present } from '../../../platform/values/collections';
import { toMoneyInput } from '../../../platform/values/money';
import type { Books } from '../../../platform/writer/books';
import { firstOpenDay } from '../../ledger/posting-date';
import { RecordPaymentInput } from '../../payments/api/payment.inputs';
import type { Payment } from '../../payments/payment.entity';
import { recordPayment } from '../../payments/record-payment';
import type { BankLine } from '../bank-line.entity';
import { postingOf } from './arrivals';
import { newExternalId } from './bookings';
import type { CertainPayments, Plan } from './certain-payments';
import { type Link, stagedPostings, stageMatch } from './matches';

/** Matches those of the lines that are certain, and marks all as examined. It takes no round trip and no savepoint. */
export async function bookCertain(books: Books, certain: CertainPayments, lines: BankLine[]): Promise<Link[]> {
  const matched = [];
  for (const line of lines) {
    const { plans = [], waitsFor } = certain.judge(line);
    const parts = [];
    for (const plan of plans)
      parts.push({ plan, payment: plan.existing ?? (await record(books, certain, line, plan)) });
    if (parts.length > 0) matched.push({ line, parts });
    else books.update(line, { isExamined: true, waitsForPaymentId: waitsFor?.id ?? null });
  }

  const postings = stagedPostings(books, certain.account);
  return matched.flatMap(({ line, parts }) => {
    const links = parts.map(({ plan: { existing, part }, payment }): Link => ({
      entry: existing ? postingOf(existing) : present(postings.get(payment.transactionSequence)),
      booked: existing ? undefined : { as: 'PAYMENT', id: payment.id },
      payment,
      payerAccount: part.counterpartyAccount,
    }));
    stageMatch(books, line, links, 'CERTAIN');
    return links;
  });
}

async function record(
  books: Books,
  certain: CertainPayments,
  line: BankLine,
  { part, invoices }: Plan,
): Promise<Payment> {
  const { accountCode, currency } = certain.account;
  const input = create(RecordPaymentInput, {
    customerId: present(invoices[0]).customerId,
    amount: create(MoneyInput, toMoneyInput({ amount: part.amount, currency })),
    externalId: newExternalId(books, line),
    receivedOn: firstOpenDay(books, line.bookedOn),
    accountCode,
    invoiceIds: pluck(invoices, 'id'),
  });
  return (await recordPayment.decide(books, input, certain.forNewPayments)).payment;
}
