import type { Dice } from '../dice';
import { DECIMALS, most, total } from '../units';
import { debtOf, EXCHANGED, type Facts, FEES, type Party, REFUNDS_OWED } from './facts';
import type { Market } from './market';

export const BANK_ACCOUNTS = ['cash', 'savings'];

/** What a statement shows. */
export interface BankLine {
  currency: string;
  /** In the balance. */
  change: bigint;
  fee: bigint;
  /** An earlier fee that the bank gave back with it. */
  feeReturned: bigint;
  /** The bank has struck out an earlier line, with its fee and its rate. */
  isRecall?: boolean;
}

export interface Transfer extends Party {
  reference: string;
  accountCode: string;
  amount: bigint;
  day: string;
  line: BankLine;
  /** Of the last thing that happened to it. */
  lastDay: string;
  refunds: BankRefund[];
  hasBounced?: boolean;
}

export interface BankRefund {
  reference: string;
  amount: bigint;
  hasFailed?: boolean;
  /** Stripe's have none. */
  line?: BankLine;
}

export function refunded({ refunds }: { refunds: BankRefund[] }) {
  return total(refunds.filter(({ hasFailed }) => !hasFailed).map(({ amount }) => amount));
}

export function plainLine(currency: string, change: bigint): BankLine {
  return { currency, change, fee: 0n, feeReturned: 0n };
}

/** Knows what money moved. Nothing that the clerk types changes it. */
export class Bank {
  readonly transfers: Transfer[] = [];

  constructor(
    private readonly facts: Facts,
    private readonly market: Market,
    private readonly dice: Dice,
  ) {}

  /** Unless the money comes whole, the bank may convert it and keep some. */
  receive(arrival: Omit<Transfer, 'lastDay' | 'refunds' | 'line'>, { isWhole = false } = {}) {
    const { amount, currency, day } = arrival;
    const into = this.dice.chance(45) ? this.dice.pick(Object.keys(DECIMALS)) : currency;
    const line = isWhole ? plainLine(currency, amount) : this.charge(this.exchange(amount, currency, into, day));
    const transfer: Transfer = { ...arrival, line, lastDay: day, refunds: [] };
    this.transfers.push(transfer);
    this.move(transfer, amount, line, day);
    return transfer;
  }

  /** What paying this back would do to the account. For a first refund, a processor may give back its own fee. */
  quoteRefund({ currency, line, refunds }: Transfer, amount: bigint, day: string) {
    const quoted = this.exchange(-amount, currency, line.currency, day);
    const mayReturnFee = line.currency === currency && refunds.length === 0 && amount > line.fee;
    return this.charge(mayReturnFee && this.dice.chance(50) ? withFeeReturned(quoted, line.fee) : quoted);
  }

  refund(transfer: Transfer, refund: BankRefund, day: string) {
    transfer.refunds.push(refund);
    this.move(transfer, -refund.amount, refund.line!, day);
  }

  failRefund(transfer: Transfer, refund: BankRefund, day: string) {
    refund.hasFailed = true;
    const line = this.undo(transfer, refund.amount, refund.line!, day);
    if (transfer.hasBounced) this.setApart(transfer, -refund.amount, day);
    return line;
  }

  /** The bank takes back all that arrived, whatever the firm has paid out since. */
  bounce(transfer: Transfer, day: string) {
    transfer.hasBounced = true;
    this.setApart(transfer, refunded(transfer), day);
    return this.undo(transfer, -transfer.amount, transfer.line, day);
  }

  /** The firm sells some of its own money for another currency. */
  sell(accountCode: string, amount: bigint, from: string, into: string, day: string) {
    const bought = this.charge(this.exchange(amount, from, into, day));
    this.facts.add(from, day, { [accountCode]: -amount, [EXCHANGED]: amount });
    this.facts.add(into, day, {
      [accountCode]: bought.change,
      'bank-fees': bought.fee,
      [EXCHANGED]: -bought.change - bought.fee,
    });
    return bought;
  }

  /** It recalls the earlier line, or sends the customer's amount the other way at the day's rate. */
  private undo(transfer: Transfer, amount: bigint, earlier: BankLine, day: string) {
    const anew = this.exchange(amount, transfer.currency, earlier.currency, day);
    const isRecall = this.dice.chance(40) || anew.change === -earlier.change;
    const recall = {
      ...plainLine(earlier.currency, -earlier.change),
      feeReturned: earlier.fee - earlier.feeReturned,
      isRecall,
    };
    const line = this.charge(isRecall ? recall : anew);
    this.move(transfer, amount, line, day);
    return line;
  }

  /** A bank buys a little below the market and sells a little above it. */
  private exchange(amount: bigint, from: string, into: string, day: string) {
    if (from === into) return plainLine(into, amount);
    const [sign, percent] = amount > 0n ? [1n, 99n] : [-1n, 101n];
    return plainLine(into, sign * most(1n, (this.market.convert(sign * amount, from, into, day) * percent) / 100n));
  }

  private charge(line: BankLine): BankLine {
    const size = most(line.change, -line.change);
    const fee = this.dice.chance(40) ? (size * BigInt(this.dice.below(20))) / 100n : 0n;
    return { ...line, change: line.change - fee, fee };
  }

  private move(transfer: Transfer, amount: bigint, line: BankLine, day: string) {
    transfer.lastDay = day;
    const kept = line.fee - line.feeReturned;
    this.facts.receive(transfer, EXCHANGED, amount, day);
    this.facts.add(line.currency, day, {
      [transfer.accountCode]: line.change,
      [FEES]: kept,
      [EXCHANGED]: -line.change - kept,
    });
  }

  /** A refund of money that never came is owed to the firm, but on no invoice. */
  private setApart(payer: Party, amount: bigint, day: string) {
    this.facts.add(payer.currency, day, { [REFUNDS_OWED]: amount, [debtOf(payer)]: -amount });
  }
}

function withFeeReturned(line: BankLine, feeReturned: bigint): BankLine {
  return { ...line, change: line.change + feeReturned, feeReturned };
}
