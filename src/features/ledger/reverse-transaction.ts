import type { RowsBy } from '../../platform/database/transaction';
import { pluck, present } from '../../platform/values/collections';
import { found, Refusal } from '../../platform/values/refusal';
import { STORED_LIST_SIZE } from '../../platform/values/sizes';
import type { Operation } from '../../platform/writer/operation';
import { ReverseTransactionInput } from './api/transaction.types';
import { refuseControlAccount, refuseUnpostable } from './postable';
import { isClosingEntry, listAsClosing } from './closing-entries';
import { Funds } from './funds';
import { transactionSnapshot, withReason } from './journal';
import { MANUAL_KEY, reversalKey } from './ledger-keys';
import { LedgerTransaction } from './ledger-transaction.entity';
import { loadMirrors, type MirrorOf } from './mirrors';
import { post } from './post';
import { firstOpenDay, postingDate, refuseBefore } from './posting-date';

interface Loaded {
  originals: RowsBy<LedgerTransaction>;
  reversals: RowsBy<LedgerTransaction>;
  mirrorOf: MirrorOf;
  funds: Funds;
}

export const reverseTransaction: Operation<ReverseTransactionInput, { transaction: LedgerTransaction }, Loaded> = {
  name: 'reverseTransaction',
  input: ReverseTransactionInput,
  returns: { transaction: LedgerTransaction },
  size: () => STORED_LIST_SIZE,

  async load(transaction, inputs, opening) {
    const ids = pluck(inputs, 'transactionId');
    const [originals, reversals] = await Promise.all([
      transaction.findEach(LedgerTransaction, 'id', ids),
      transaction.findEach(LedgerTransaction, 'idempotencyKey', ids.map(reversalKey)),
    ]);
    const mirrorOf = await loadMirrors(transaction, [...originals.values()]);
    const funds = await Funds.load(transaction, [...originals.values()].flatMap(mirrorOf), opening);
    return { originals, reversals, mirrorOf, funds };
  },

  decide(books, input, { originals, reversals, mirrorOf, funds }) {
    const original = found(originals.get(input.transactionId), 'transaction', ['transactionId']);
    const lines = mirrorOf(original);
    for (const { accountCode } of lines) refuseControlAccount(accountCode, ['transactionId']);
    if (!original.idempotencyKey.startsWith(MANUAL_KEY)) {
      throw new Refusal(
        'INVALID_INPUT',
        ['transactionId'],
        'Only a manual journal entry can be reversed. Post a new one instead.',
      );
    }
    const key = reversalKey(original.id);
    const reversal = reversals.get(key);
    if (reversal) {
      throw new Refusal(
        'ALREADY_REVERSED',
        ['transactionId'],
        `This transaction was reversed on ${reversal.effectiveOn}.`,
        reversal.id,
      );
    }
    const isClosing = isClosingEntry(original);
    // Undone on its own day, a closing entry can be made again on that day.
    const usualDay = isClosing ? firstOpenDay(books, original.effectiveOn) : undefined;
    const effectiveOn = postingDate(books, input.effectiveOn ?? usualDay, 'effectiveOn');
    refuseBefore(original.effectiveOn, effectiveOn, 'effectiveOn', 'the transaction took effect');
    for (const { accountCode } of lines) refuseUnpostable(present(funds.accounts.get(accountCode)), ['transactionId']);
    funds.spend(lines, () => ['transactionId']);

    const description = withReason(`Reversal of "${original.description}"`, input.reason);
    const { accounts } = funds;
    const transaction = post(books, { key, description, effectiveOn, reversesId: original.id, lines, accounts });
    reversals.set(key, transaction);
    if (isClosing) listAsClosing(books, transaction, original);
    books.emit('transaction.reversed', transactionSnapshot(transaction, lines, isClosing));
    return { transaction };
  },
};
