import type { Transaction } from '../../platform/database/transaction';
import { getOrCreate, groupBy, present } from '../../platform/values/collections';
import { sum } from '../../platform/values/decimal';
import type { Books } from '../../platform/writer/books';
import type { Movement } from '../invoices/movement.entity';
import { CURRENCY_EXCHANGE } from '../ledger/chart';
import { exchangeLines } from '../ledger/exchange';
import type { PostingLine } from '../ledger/post';
import { loadStandardAccount, type StandardAccountOf } from '../ledger/standard-accounts';
import { BANK_FEES } from './accounts';
import { type AtBank, isPlain, plain, type Stated, statesAnything } from './at-bank';
import { BankSide } from './bank-side.entity';
import type { Ids } from './movement-lists';
import type { Payment } from './payment.entity';
import { paidOut } from './standing';

/** Money that a transaction moves in or out of a payment's account. */
export interface Transfer {
  payment: Pick<Payment, 'id' | 'currency' | 'accountCode'>;
  /** The customer's amount. Money in is positive. */
  amount: bigint;
  /** Left out: the bank moved just that. */
  atBank?: AtBank;
}

/** What a batch has read and staged of its payments' bank sides. */
export class BankSides {
  /** By payment, and then by transaction. */
  private readonly rows = new Map<string, Map<bigint, BankSide>>();
  private accounts?: Promise<void>;
  private feeAccount?: StandardAccountOf;
  private exchangeAccount?: StandardAccountOf;

  constructor(private readonly transaction: Transaction) {}

  /** With the accounts that they, or what these inputs state, may post to. */
  async load(paymentIds: Ids, inputs: Stated[] = []): Promise<void> {
    const wanted = paymentIds.flatMap((id) => id ?? []);
    const [found] = await Promise.all([
      this.transaction.findAll(BankSide, 'paymentId', wanted),
      inputs.some(statesAnything) && this.loadAccounts(),
    ]);
    for (const row of found) this.keep(row);
    if (found.length > 0) await this.loadAccounts();
  }

  ofArrival(payment: Payment): AtBank {
    return this.rows.get(payment.id)?.get(payment.transactionSequence) ?? plain(payment);
  }

  /** Its arrival, and each later transaction that had a fee or a conversion. */
  historyOf(payment: Payment): { arrival: AtBank; since: AtBank[] } {
    const rows = [...(this.rows.get(payment.id)?.values() ?? [])];
    const since = rows.filter(({ transactionSequence }) => transactionSequence !== payment.transactionSequence);
    return { arrival: this.ofArrival(payment), since };
  }

  /** From all of one payment's movements in one transaction. */
  of(movements: readonly Movement[]): AtBank {
    const { paymentId, transactionSequence, currency } = present(movements[0]);
    const stored = this.rows.get(present(paymentId))?.get(transactionSequence);
    return stored ?? plain({ amount: -sum(movements, paidOut), currency });
  }

  /** One for each account and currency. It stages accounts on first use, so call it after the last refusal. */
  linesOf(books: Books, transfers: Transfer[]): PostingLine[] {
    const lines = transfers.flatMap((transfer) => this.linesOfOne(books, transfer));
    if (transfers.length === 1) return lines;
    return [...groupBy(lines, ({ accountCode, currency }) => `${currency} ${accountCode}`).values()].map((alike) => ({
      ...present(alike[0]),
      amount: sum(alike, ({ amount }) => amount),
    }));
  }

  stage(books: Books, transfers: Transfer[], transactionSequence: bigint): void {
    for (const { payment, atBank } of transfers) {
      if (!atBank || isPlain(atBank, payment.currency)) continue;
      const { currency, amount, fee } = atBank;
      this.keep(books.insert(BankSide, { paymentId: payment.id, transactionSequence, currency, amount, fee }));
    }
  }

  private linesOfOne(books: Books, { payment, amount, atBank }: Transfer): PostingLine[] {
    const { accountCode } = payment;
    if (!atBank) return [{ accountCode, currency: payment.currency, amount }];
    const { currency, fee } = atBank;
    const lines = [{ accountCode, currency, amount: atBank.amount }];
    if (fee !== 0n) lines.push({ accountCode: present(this.feeAccount)(books).code, currency, amount: fee });
    if (currency === payment.currency) return lines;
    const converted = [...lines, { currency: payment.currency, amount: -amount }];
    return [...lines, ...exchangeLines(present(this.exchangeAccount)(books).code, converted)];
  }

  private keep(row: BankSide): void {
    getOrCreate(this.rows, row.paymentId, () => new Map()).set(row.transactionSequence, row);
  }

  private loadAccounts(): Promise<void> {
    return (this.accounts ??= Promise.all([
      loadStandardAccount(this.transaction, BANK_FEES),
      loadStandardAccount(this.transaction, CURRENCY_EXCHANGE),
    ]).then(([fees, exchange]) => {
      [this.feeAccount, this.exchangeAccount] = [fees, exchange];
    }));
  }
}
