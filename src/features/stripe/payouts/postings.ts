import { isDeepStrictEqual } from 'node:util';
import { groupBy, pluck, present } from '../../../platform/values/collections';
import { type Day, latest } from '../../../platform/values/dates';
import { sum } from '../../../platform/values/decimal';
import type { Books } from '../../../platform/writer/books';
import { CURRENCY_EXCHANGE } from '../../ledger/chart';
import { imbalancesOf } from '../../ledger/exchange';
import { transactionSnapshot } from '../../ledger/journal';
import { LedgerTransaction } from '../../ledger/ledger-transaction.entity';
import { loadMirrors } from '../../ledger/mirrors';
import { post, type PostingLine } from '../../ledger/post';
import { firstOpenDay } from '../../ledger/posting-date';
import { type AccountName, loadAccounts } from './accounts';
import type { StripeBalanceTransaction } from './balance-transaction.entity';
import type { Line } from './plan';

export const POSTING_KEY = 'STRIPE_BALANCE_';
const REVERSAL_KEY = 'STRIPE_REVERSAL_';

export interface Posted {
  transaction: LedgerTransaction;
  lines: PostingLine[];
}

/** The columns that name a balance transaction's postings. */
type Place = 'transactionId' | 'arrivalId';

/** The postings that stand for some balance transactions. One that is no longer right is reversed, and made anew. */
export class Postings {
  private constructor(
    private readonly books: Books,
    readonly codeOf: (name: AccountName) => string,
    private readonly standing: Map<string | null, Posted>,
  ) {}

  static async load(books: Books, items: StripeBalanceTransaction[]): Promise<Postings> {
    const ids = [...pluck(items, 'transactionId'), ...pluck(items, 'arrivalId')];
    const [codeOf, transactions] = await Promise.all([
      loadAccounts(books),
      books.transaction.findAll(LedgerTransaction, 'id', ids),
    ]);
    const mirrorOf = await loadMirrors(books.transaction, transactions);
    const standing = transactions.map((transaction): [string, Posted] => [
      transaction.id,
      { transaction, lines: opposite(mirrorOf(transaction)) },
    ]);
    return new Postings(books, codeOf, new Map(standing));
  }

  of(item: StripeBalanceTransaction, place: Place): Posted | undefined {
    return this.standing.get(item[place]);
  }

  /** Posts these lines, unless they stand already. */
  keep(item: StripeBalanceTransaction, place: Place, wanted: Line[], day: Day, description: string): void {
    const { books } = this;
    const lines = this.balanced(wanted);
    if (isDeepStrictEqual(lines, this.of(item, place)?.lines ?? [])) return;
    this.takeBack(item, place);
    if (lines.length === 0) return;

    const postingCount = item.postingCount + 1;
    const key = `${POSTING_KEY}${item.stripeId}_${postingCount}`;
    const transaction = post(books, { key, description, effectiveOn: firstOpenDay(books, day), lines });
    books.emit('transaction.posted', transactionSnapshot(transaction, lines));
    books.update(item, { [place]: transaction.id, postingCount });
    this.standing.set(transaction.id, { transaction, lines });
  }

  /** Unless a later day is given, every open day then reads as if it had never been posted. */
  takeBack(item: StripeBalanceTransaction, place: Place, notBefore?: Day): void {
    const { books } = this;
    const posted = this.of(item, place);
    if (!posted) return;
    const { id, description, effectiveOn } = posted.transaction;
    const lines = opposite(posted.lines);
    const reversal = post(books, {
      key: REVERSAL_KEY + id,
      description: `Reversal of "${description}"`,
      effectiveOn: firstOpenDay(books, latest(effectiveOn, notBefore)),
      reversesId: id,
      lines,
    });
    books.emit('transaction.reversed', transactionSnapshot(reversal, lines));
    books.update(item, { [place]: null });
  }

  /** One line for each account and currency. */
  private balanced(wanted: Line[]): PostingLine[] {
    const converted = imbalancesOf(wanted).map((rest) => ({
      ...rest,
      account: CURRENCY_EXCHANGE,
      amount: -rest.amount,
    }));
    const lines = [...wanted, ...converted]
      .filter(({ amount }) => amount !== 0n)
      .map(({ account, currency, amount }) => ({ accountCode: this.codeOf(account), currency, amount }));
    return [...groupBy(lines, ({ accountCode, currency }) => `${currency} ${accountCode}`).values()]
      .map((alike) => ({ ...present(alike[0]), amount: sum(alike, ({ amount }) => amount) }))
      .filter(({ amount }) => amount !== 0n);
  }
}

function opposite(lines: PostingLine[]): PostingLine[] {
  return lines.map((line) => ({ ...line, amount: -line.amount }));
}
