// Books the parts of a line, each by the operation that a person would call for it.
import { pluck, present } from '../../../platform/values/collections';
import type { Currency } from '../../../platform/values/currency';
import type { Day } from '../../../platform/values/dates';
import { type Decimal, sum } from '../../../platform/values/decimal';
import { type MoneyInput, toMinorUnits, toMoneyInput } from '../../../platform/values/money';
import { found, type InputPath, Refusal } from '../../../platform/values/refusal';
import type { Books } from '../../../platform/writer/books';
import { loadSteps, refusingAt, refusingWithin } from '../../../platform/writer/steps';
import { Account } from '../../ledger/account.entity';
import { refuseControlAccount, refuseUnpostable } from '../../ledger/postable';
import { LedgerEntry } from '../../ledger/ledger-entry.entity';
import { postTransaction } from '../../ledger/post-transaction';
import { correctPayment } from '../../payments/correct-payment';
import { Payment } from '../../payments/payment.entity';
import { recordPayment } from '../../payments/record-payment';
import { refundPayment } from '../../payments/refund-payment';
import { reversePayment } from '../../payments/reverse-payment';
import type { BankAccount } from '../bank-account.entity';
import { type BankLine, itemsOf } from '../bank-line.entity';
import type { BankPaymentInput, BankRefundInput, BankReturnInput, BankSplitInput } from './api/match.inputs';
import { findArrivals, postingOf } from './arrivals';
import { journalEntry, newExternalId } from './bookings';
import type { Conversion } from './converted-payments';
import { isOn, type Link, stagedPostings } from './matches';

export interface Context {
  books: Books;
  account: BankAccount;
  line: BankLine;
  day: Day;
  description: string;
}

/** A part of the input, with its place there and what it adds to the account. */
export interface Shared<Part> {
  part: Part;
  path: InputPath;
  change: bigint;
}

/** A batch may have a thousand, so they are loaded together. */
export async function bookPayments(
  { books, account, line, day }: Context,
  parts: Shared<BankPaymentInput>[],
): Promise<Link[]> {
  const { accountCode, currency } = account;
  if (parts.length === 0) return [];
  const inputs = parts.map(({ part, path, change }) => {
    const { customerId, invoiceIds, allocations } = part;
    const fee = feeOf(part, currency, path);
    const input = {
      customerId,
      invoiceIds,
      allocations,
      amount: amountOf(part, change + fee.amount, currency),
      received: toMoneyInput({ amount: change, currency }),
      fee: fee.input,
      externalId: newExternalId(books, line),
      receivedOn: day,
      accountCode,
      separate: true,
    };
    return { input, path };
  });
  const recording = await loadSteps(books, recordPayment, pluck(inputs, 'input'));
  const payments = [];
  for (const { input, path } of inputs) payments.push((await refusingWithin(path, () => recording.run(input))).payment);

  const postings = stagedPostings(books, account);
  const items = itemsOf(line);
  return payments.map((payment) => {
    const entry = present(postings.get(payment.transactionSequence));
    const [item, another] = items.filter(({ amount }) => amount === entry.amount);
    return {
      entry,
      booked: { as: 'PAYMENT', id: payment.id },
      payment,
      payerAccount: another ? null : item?.counterpartyAccount,
    };
  });
}

export async function bookRefund(context: Context, { part, path, change }: Shared<BankRefundInput>): Promise<Link> {
  const { books, account, line, day, description } = context;
  const { currency } = account;
  const fee = feeOf(part, currency, path);
  if (fee.amount >= -change)
    throw new Refusal('INVALID_INPUT', [...path, 'fee'], 'The fee must be less than the share that it is part of.');
  const input = {
    paymentId: await paymentInto(context, part.paymentId, path),
    invoiceId: part.invoiceId,
    amount: amountOf(part, -change - fee.amount, currency),
    paidOut: toMoneyInput({ amount: -change, currency }),
    fee: fee.input,
    externalId: newExternalId(books, line),
    refundedOn: day,
    reason: description,
  };
  const sequence = books.head.transactionSequence + 1n;
  const { refund } = await refusingWithin(path, () => books.run(refundPayment, input));
  return { entry: await postingIn(context, sequence), booked: { as: 'REFUND', id: refund.id } };
}

export async function bookReturn(context: Context, { part, path, change }: Shared<BankReturnInput>): Promise<Link> {
  const { books, account, day, description } = context;
  const { currency } = account;
  const input = {
    paymentId: await paymentInto(context, part.paymentId, path),
    paidOut: toMoneyInput({ amount: -change, currency }),
    fee: feeOf(part, currency, path).input,
    effectiveOn: day,
    reason: description,
  };
  const sequence = books.head.transactionSequence + 1n;
  await refusingWithin(path, () => books.run(reversePayment, input));
  return { entry: await postingIn(context, sequence), booked: { as: 'RETURN', id: input.paymentId } };
}

export async function bookEntry(context: Context, parts: Shared<BankSplitInput>[]): Promise<Link> {
  const { books, account, day, description } = context;
  const splits = parts.map(({ part, change }) => ({ accountCode: part.accountCode, amount: change }));
  const accounts = await books.transaction.findEach(
    Account,
    'code',
    splits.map(({ accountCode }) => accountCode),
  );
  for (const { part, path } of parts) {
    const codePath = [...path, 'accountCode'];
    refuseUnpostable(found(accounts.get(part.accountCode), 'account', codePath), codePath);
    refuseControlAccount(part.accountCode, codePath);
    if (part.accountCode === account.accountCode) {
      throw new Refusal(
        'INVALID_INPUT',
        codePath,
        `${part.accountCode} is the line's own account. Name the other side.`,
      );
    }
  }
  if (sum(splits, ({ amount }) => amount) === 0n) {
    throw new Refusal('INVALID_INPUT', ['splits'], 'These splits cancel out, so they are no part of the line.');
  }
  const entry = journalEntry(account, splits, description, day);
  const { transaction } = await refusingAt(['splits'], () => books.run(postTransaction, entry));
  return { entry: await postingIn(context, transaction.sequence), booked: { as: 'ENTRY', id: transaction.id } };
}

/** The payment was money in the books before, so undoing the match leaves it here, unless it was converted. */
export async function movePayment(
  { books, account, line }: Pick<Context, 'books' | 'account' | 'line'>,
  paymentId: string,
  path: InputPath,
  conversion?: Conversion,
): Promise<Link> {
  const { transaction } = books;
  const { accountCode } = account;
  const { externalId } = found(await transaction.find(Payment, paymentId), 'payment', path);
  const old = present((await findArrivals(transaction, [paymentId]))[0]);
  if (old.isMatched) throw new Refusal('DUPLICATE', path, 'A line is matched to this payment already.', paymentId);
  if (old.reversedOn) throw new Refusal('ALREADY_REVERSED', path, `This payment was reversed on ${old.reversedOn}.`);
  if (old.postedCurrency !== account.currency && !conversion) {
    const message = `This payment arrived in ${old.postedCurrency}, and the line is in ${account.currency}. Use correctPayment first.`;
    throw new Refusal('CURRENCY_MISMATCH', path, message);
  }
  if (old.accountCode === accountCode && !conversion) return { entry: postingOf(old), payment: old };

  const correction = {
    ...conversion,
    paymentId,
    accountCode,
    externalId: externalId ?? newExternalId(books, line),
    reason: `it arrived in ${account.name}`,
    separate: true,
  };
  const { payment } = await refusingWithin(path, () => books.run(correctPayment, correction));
  const entry = await postingIn({ books, account }, payment.transactionSequence);
  return { entry, payment, booked: conversion && { as: 'CONVERSION', id: payment.id } };
}

/** Money goes back out of the account that received it. */
async function paymentInto({ books, account }: Context, paymentId: string, path: InputPath): Promise<string> {
  const { accountCode } = found(await books.transaction.find(Payment, paymentId), 'payment', [...path, 'paymentId']);
  if (accountCode === account.accountCode) return paymentId;
  const message = `This payment arrived in ${accountCode}, so it goes back from there. Book that first, and then this line to ${accountCode} as a split.`;
  throw new Refusal('INVALID_INPUT', [...path, 'paymentId'], message);
}

async function postingIn(
  { books, account }: Pick<Context, 'books' | 'account'>,
  sequence: bigint,
): Promise<LedgerEntry> {
  const entries = await books.transaction.findAll(LedgerEntry, 'transactionSequence', [sequence]);
  return present(entries.find((entry) => isOn(account, entry)));
}

/** The customer's side, which a part states only where it is in another currency. */
function amountOf(part: { amount?: MoneyInput }, amount: bigint, currency: Currency): MoneyInput {
  return part.amount ?? toMoneyInput({ amount, currency });
}

function feeOf(
  { fee }: { fee?: Decimal },
  currency: Currency,
  path: InputPath,
): { amount: bigint; input?: MoneyInput } {
  if (fee === undefined) return { amount: 0n };
  const input = { amount: fee, currency };
  return { amount: toMinorUnits(input, [...path, 'fee']), input };
}
