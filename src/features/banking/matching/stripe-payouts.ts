// What Stripe's payouts ask of bank lines. A line is certainly a payout if it names Stripe, with the amount, at the time.
import type { SelectQueryBuilder } from 'typeorm';
import type { Transaction } from '../../../platform/database/transaction';
import { pluck, present } from '../../../platform/values/collections';
import type { Banks } from '../../stripe/payouts/banks';
import { BankAccount } from '../bank-account.entity';
import { BankLine } from '../bank-line.entity';
import { MatchedPosting } from './matched-posting.entity';
import { loadAndReleaseMatch, stageMatch } from './matches';

export const banksForPayouts: Banks = {
  changes: [
    'bank_account.created',
    'bank_account.archived',
    'bank_import.completed',
    'bank_line.resolved',
    'bank_line.restored',
  ],

  async accountCodesIn(transaction, currency) {
    const inUse = transaction
      .select(BankAccount)
      .andWhere('item.currency = :currency AND item.archivedAt IS NULL', { currency });
    return pluck(await inUse.getMany(), 'accountCode');
  },

  async waitingAmounts(transaction) {
    return pluck(
      await waitingLines(transaction).select('DISTINCT item.amount', 'amount').getRawMany<BankLine>(),
      'amount',
    );
  },

  async findLines(transaction, expected) {
    const lines = await waitingLines(transaction)
      .andWhere(
        'item.bookedOn BETWEEN :from AND :through AND item.amount = :amount AND item.currency = :currency',
        expected,
      )
      .orderBy('item.id')
      .getMany();
    const accounts = await transaction.findEach(BankAccount, 'id', pluck(lines, 'bankAccountId'));
    return lines.map((line) => ({
      accountCode: present(accounts.get(line.bankAccountId)).accountCode,
      bookedOn: line.bookedOn,
      match: (books, entry) => stageMatch(books, line, [{ entry }], 'CERTAIN'),
    }));
  },

  async isMatched(transaction, sequence) {
    return (await transaction.findAll(MatchedPosting, 'transactionSequence', [sequence])).length > 0;
  },

  async unmatch(books, sequence) {
    const { transaction } = books;
    for (const { bankLineId } of await transaction.findAll(MatchedPosting, 'transactionSequence', [sequence])) {
      await loadAndReleaseMatch(books, present(await transaction.find(BankLine, bankLineId)));
    }
  },
};

function waitingLines(transaction: Transaction): SelectQueryBuilder<BankLine> {
  return transaction
    .select(BankLine)
    .andWhere("item.status = 'UNMATCHED' AND NOT item.wasUndone AND item.duplicateOfId IS NULL")
    .andWhere("concat_ws(' ', item.counterparty, item.text) ~* '\\mstripe\\M'");
}
