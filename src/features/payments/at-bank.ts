// A customer pays or is paid one amount, and the bank may move another: less or more by a fee, or in another currency.
// On both sides, money in is positive.
import type { Currency } from '../../platform/values/currency';
import { abs, min, sum } from '../../platform/values/decimal';
import {
  type CurrencyAmount,
  describeMoney,
  money,
  type MoneyInput,
  toMinorUnits,
  withinLimit,
} from '../../platform/values/money';
import { type InputPath, Refusal } from '../../platform/values/refusal';
import type { BankSide } from './bank-side.entity';

export type AtBank = Pick<BankSide, 'currency' | 'amount' | 'fee'>;

/** What a caller says that the bank did. Money in has `received`, and money out `paidOut`. */
export interface Stated {
  fee?: MoneyInput | null;
  received?: MoneyInput | null;
  paidOut?: MoneyInput;
}

interface Expected {
  /** What the bank did if the caller states nothing. Left out: it moved the customer's amount. */
  usual?: AtBank;
  /** What this gives back, whose fee the bank may give back too. */
  earlier?: AtBank;
  /** Of the input that holds the stated fields. */
  path?: InputPath;
}

export function plain({ amount, currency }: CurrencyAmount): AtBank {
  return { currency, amount, fee: 0n };
}

export function isPlain(atBank: AtBank, currency: Currency): boolean {
  return atBank.fee === 0n && atBank.currency === currency;
}

export function undone({ currency, amount, fee }: AtBank): AtBank {
  return { currency, amount: -amount, fee: -fee };
}

export function statesAnything({ fee, received, paidOut }: Stated): boolean {
  return Boolean(fee ?? received ?? paidOut);
}

/** For an operation's `check`. */
export function checkStated(stated: Stated, path: InputPath = []): void {
  for (const field of ['fee', 'received', 'paidOut'] as const) {
    if (stated[field]) toMinorUnits(stated[field], [...path, field, 'amount']);
  }
}

/** What the bank did. A stated fee comes on top of the usual, unless the stated change of the account says otherwise. */
export function atBankOf(customers: CurrencyAmount, stated: Stated, expected: Expected = {}): AtBank {
  const { usual = plain(customers), earlier, path = [] } = expected;
  const [field, sign] = customers.amount > 0n ? (['received', 1n] as const) : (['paidOut', -1n] as const);
  const [changePath, feePath] = [
    [...path, field, 'amount'],
    [...path, 'fee', 'amount'],
  ];
  const change = stated[field];
  const currency = change?.currency ?? usual.currency;
  if (stated.fee && stated.fee.currency !== currency) {
    const message = `The fee must be in ${currency}, like the money that the account moved. If that was in ${stated.fee.currency}, give it as ${field}.`;
    throw new Refusal('CURRENCY_MISMATCH', [...path, 'fee', 'currency'], message);
  }
  const fee = stated.fee ? toMinorUnits(stated.fee, feePath) : 0n;
  const amount = change ? sign * toMinorUnits(change, changePath) : usual.amount - fee;
  const beforeFee = withinLimit(amount + fee, currency, changePath);
  if (sign * amount <= 0n || sign * beforeFee <= 0n) {
    const limit = describeMoney(sign > 0n ? beforeFee : -amount, currency);
    throw new Refusal('INVALID_INPUT', feePath, `The fee must be less than the ${limit} that it is part of.`);
  }
  withinLimit(amount, currency, feePath);

  if (currency === usual.currency && beforeFee === usual.amount) return { currency, amount, fee: usual.fee + fee };
  if (currency !== customers.currency) return { currency, amount, fee };

  const feeReturned = beforeFee - customers.amount;
  const isExplained = earlier?.currency === currency && feeReturned > 0n && feeReturned <= earlier.fee;
  if (feeReturned !== 0n && !isExplained) {
    const [due, given] = [describeMoney(abs(customers.amount - fee), currency), describeMoney(abs(amount), currency)];
    const message = `The amount and the fee make ${due}, but ${field} is ${given}. Give what the bank kept as fee.`;
    throw new Refusal('AMOUNT_MISMATCH', changePath, message);
  }
  return { currency, amount, fee: fee - feeReturned };
}

/**
 * A refund is made at the rate of its own day, which only the bank knows. The bank may give back the payment's fee, but
 * only once: `since` is what it has done for the payment after its arrival.
 */
export function refundAtBank(
  refunded: CurrencyAmount,
  stated: Stated,
  { arrival, since }: { arrival: AtBank; since: AtBank[] },
  path: InputPath = [],
): AtBank {
  if (arrival.currency !== refunded.currency && !stated.paidOut) {
    const message = `This payment arrived in ${arrival.currency}, so give paidOut: all that left the account for the refund.`;
    throw new Refusal('INVALID_INPUT', [...path, 'paidOut'], message);
  }
  const laterFees = sum(since, ({ currency, fee }) => (currency === arrival.currency ? fee : 0n));
  const earlier = { ...arrival, fee: arrival.fee + min(laterFees, 0n) };
  return atBankOf({ amount: -refunded.amount, currency: refunded.currency }, stated, { earlier, path });
}

/** For an event. It adds nothing where the bank moved the customer's amount. */
export function eventDetails(atBank: AtBank, customersCurrency: Currency): object | undefined {
  if (isPlain(atBank, customersCurrency)) return undefined;
  const { amount, fee, currency } = atBank;
  return { [amount > 0n ? 'received' : 'paidOut']: money(abs(amount), currency), fee: money(fee, currency) };
}
