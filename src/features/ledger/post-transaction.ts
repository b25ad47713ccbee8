import type { RowsBy } from '../../platform/database/transaction';
import { pluck, present } from '../../platform/values/collections';
import { abs } from '../../platform/values/decimal';
import { describeMoney, toMinorUnits, withinLimit } from '../../platform/values/money';
import { found, Refusal } from '../../platform/values/refusal';
import type { Books } from '../../platform/writer/books';
import type { Operation } from '../../platform/writer/operation';
import { Account } from './account.entity';
import { PostTransactionInput } from './api/transaction.types';
import { CURRENCY_EXCHANGE, refuseControlAccount } from './chart';
import { CLOSING_MARK, listAsClosing, refuseUnclosable } from './closing-entries';
import { exchangeLines, imbalancesOf } from './exchange';
import { MANUAL_KEY, transactionSnapshot } from './journal';
import { LedgerTransaction } from './ledger-transaction.entity';
import { post, type Posting, type PostingLine } from './post';
import { postingDate } from './posting-date';
import { loadStandardAccount, type StandardAccountOf } from './standard-accounts';
import { LoadedReferences, sizeOfReferences } from './transaction-references';

interface Loaded {
  accounts: RowsBy<Account>;
  exchangeAccount?: StandardAccountOf;
  references: LoadedReferences;
}

export const postTransaction: Operation<PostTransactionInput, { transaction: LedgerTransaction }, Loaded> = {
  name: 'postTransaction',
  input: PostTransactionInput,
  returns: { transaction: LedgerTransaction },
  size: (input) => input.entries.length + sizeOfReferences(input),

  check(input) {
    const lines = linesOf(input);
    lines.forEach(({ accountCode }, index) => {
      refuseControlAccount(accountCode, ['entries', index, 'accountCode']);
    });
    if (input.exchange && input.closing) {
      throw new Refusal(
        'INVALID_INPUT',
        ['closing'],
        'A closing entry converts nothing. Close each currency in itself.',
      );
    }
    if (input.exchange) checkExchange(lines);
    else checkBalance(lines);
  },

  async load(transaction, inputs) {
    const entries = inputs.flatMap((input) => input.entries);
    const [accounts, exchangeAccount, references] = await Promise.all([
      transaction.findEach(Account, 'code', pluck(entries, 'accountCode')),
      inputs.some(({ exchange }) => exchange) ? loadStandardAccount(transaction, CURRENCY_EXCHANGE) : undefined,
      LoadedReferences.load(transaction, inputs),
    ]);
    return { accounts, exchangeAccount, references };
  },

  decide(books, input, { accounts, exchangeAccount, references }) {
    references.refuseTaken(input);
    const lines = linesOf(input);
    lines.forEach(({ accountCode }, index) => {
      const path = ['entries', index, 'accountCode'];
      const account = found(accounts.get(accountCode), 'account', path);
      if (input.closing) refuseUnclosable(account, path);
    });
    const effectiveOn = postingDate(books, input.effectiveOn, 'effectiveOn');

    if (input.exchange) lines.push(...exchangeLines(present(exchangeAccount)(books).code, lines));
    const { description, closing: isClosing } = input;
    const transaction = postManualEntry(books, { description, effectiveOn, lines, isClosing }, (posted) => {
      references.attach(books, posted, input);
    });
    return { transaction };
  },
};

/** `complete` adds to the transaction what its event should show. */
export function postManualEntry(
  books: Books,
  { isClosing, ...posting }: Pick<Posting, 'description' | 'effectiveOn' | 'lines'> & { isClosing?: boolean },
  complete?: (posted: LedgerTransaction) => void,
): LedgerTransaction {
  const id = books.newId(LedgerTransaction);
  const transaction = post(books, { ...posting, id, key: MANUAL_KEY + id + (isClosing ? CLOSING_MARK : '') });
  if (isClosing) listAsClosing(books, transaction);
  complete?.(transaction);
  books.emit('transaction.posted', transactionSnapshot(transaction, posting.lines, isClosing));
  return transaction;
}

function checkBalance(lines: PostingLine[]): void {
  const [first, second] = imbalancesOf(lines);
  if (!first) return;
  const sides = first.amount > 0n ? 'Debits exceed credits' : 'Credits exceed debits';
  const hint = second ? ' If it converts one currency into another, mark it as an exchange.' : '';
  throw new Refusal(
    'UNBALANCED_TRANSACTION',
    ['entries'],
    `${sides} by ${describeMoney(abs(first.amount), first.currency)}. They must be equal in each currency.${hint}`,
  );
}

function checkExchange(lines: PostingLine[]): void {
  const currencies = [...new Set(pluck(lines, 'currency'))];
  if (currencies.length !== 2) {
    const message = `An exchange has entries in two currencies, and these are in ${currencies.join(', ')}.`;
    throw new Refusal('INVALID_INPUT', ['entries'], message);
  }
  const imbalances = imbalancesOf(lines);
  if (!imbalances.some(({ amount }) => amount > 0n) || !imbalances.some(({ amount }) => amount < 0n)) {
    throw new Refusal(
      'UNBALANCED_TRANSACTION',
      ['entries'],
      'An exchange gives one currency for another, so debits must exceed credits in one, and credits debits in the other.',
    );
  }
  for (const { amount, currency } of imbalances) withinLimit(amount, currency, ['entries']);
}

function linesOf({ entries }: PostTransactionInput): PostingLine[] {
  return entries.map(({ accountCode, direction, amount }, index) => {
    const minorUnits = toMinorUnits(amount, ['entries', index, 'amount', 'amount']);
    return { accountCode, currency: amount.currency, amount: direction === 'DEBIT' ? minorUnits : -minorUnits };
  });
}
