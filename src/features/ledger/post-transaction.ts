import { pluck, present } from '../../platform/values/collections';
import type { Day } from '../../platform/values/dates';
import { withinLimit } from '../../platform/values/money';
import { Refusal } from '../../platform/values/refusal';
import type { Books } from '../../platform/writer/books';
import type { Operation } from '../../platform/writer/operation';
import { PostTransactionInput } from './api/transaction.types';
import { CURRENCY_EXCHANGE } from './chart';
import { closingSuffix, listAsClosing, refuseUnclosable } from './closing-entries';
import { exchangeLines, imbalancesOf } from './exchange';
import { Funds } from './funds';
import { accountPath, linesOf, refuseControlAccounts, refuseImbalance, refuseUnpostableLines } from './given-entries';
import { transactionSnapshot } from './journal';
import { MANUAL_KEY } from './ledger-keys';
import { LedgerTransaction } from './ledger-transaction.entity';
import { post, type Posting, type PostingLine } from './post';
import { postingDate } from './posting-date';
import { loadStandardAccount, type StandardAccountOf } from './standard-accounts';
import { LoadedReferences, sizeOfReferences } from './transaction-references';

interface Loaded {
  funds: Funds;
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
    refuseControlAccounts(lines);
    if (input.exchange && input.closing) {
      throw new Refusal(
        'INVALID_INPUT',
        ['closing'],
        'A closing entry converts nothing. Close each currency in itself.',
      );
    }
    if (input.exchange) checkExchange(lines);
    else refuseImbalance(lines, 'If it converts one currency into another, mark it as an exchange.');
  },

  async load(transaction, inputs, opening) {
    const [funds, exchangeAccount, references] = await Promise.all([
      Funds.load(transaction, inputs.flatMap(linesOf), opening),
      inputs.some(({ exchange }) => exchange) ? loadStandardAccount(transaction, CURRENCY_EXCHANGE) : undefined,
      LoadedReferences.load(transaction, inputs),
    ]);
    return { funds, exchangeAccount, references };
  },

  decide(books, input, { funds, exchangeAccount, references }) {
    references.refuseTaken(input);
    const lines = linesOf(input);
    refuseUnpostableLines(lines, funds);
    if (input.closing) {
      lines.forEach(({ accountCode }, index) => {
        refuseUnclosable(present(funds.accounts.get(accountCode)), accountPath(index));
      });
    }
    const effectiveOn = postingDate(books, input.effectiveOn, 'effectiveOn');
    funds.spend(lines, accountPath);

    if (input.exchange) lines.push(...exchangeLines(present(exchangeAccount)(books).code, lines));
    const { description, closing: isClosing } = input;
    const posting = { description, effectiveOn, lines, accounts: funds.accounts, isClosing };
    const transaction = postManualEntry(books, posting, (posted) => {
      references.attach(books, posted, input);
    });
    return { transaction };
  },
};

/** `complete` adds to the transaction what its event should show. */
export function postManualEntry(
  books: Books,
  {
    isClosing,
    through,
    ...posting
  }: Pick<Posting, 'description' | 'effectiveOn' | 'lines' | 'accounts'> & { isClosing?: boolean; through?: Day },
  complete?: (posted: LedgerTransaction) => void,
): LedgerTransaction {
  const id = books.newId(LedgerTransaction);
  const key = MANUAL_KEY + id + (isClosing ? closingSuffix(posting.effectiveOn, through) : '');
  const transaction = post(books, { ...posting, id, key });
  if (isClosing) listAsClosing(books, transaction);
  complete?.(transaction);
  books.emit('transaction.posted', transactionSnapshot(transaction, posting.lines, isClosing));
  return transaction;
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
