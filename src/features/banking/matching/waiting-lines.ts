import type { Books } from '../../../platform/writer/books';
import type { Operation } from '../../../platform/writer/operation';
import { loadBankAccount } from '../bank-accounts';
import { BankLine } from '../bank-line.entity';
import { lineSnapshot } from '../line-snapshot';
import { BankLineIdInput, IgnoreBankLineInput, ReexamineBankLinesInput } from './api/match.inputs';
import { loadLine } from './matches';

export const ignoreBankLine: Operation<IgnoreBankLineInput, { bankLine: BankLine }> = {
  name: 'ignoreBankLine',
  input: IgnoreBankLineInput,
  returns: { bankLine: BankLine },

  async decide(books, { lineId, reason = null }) {
    const line = await loadLine(books, lineId, 'UNMATCHED', 'ignored');
    books.update(line, { status: 'IGNORED', isExamined: true, waitsForPaymentId: null });
    books.emit('bank_line.ignored', lineSnapshot(line, { reason }));
    return { bankLine: line };
  },
};

export const restoreBankLine: Operation<BankLineIdInput, { bankLine: BankLine }> = {
  name: 'restoreBankLine',
  input: BankLineIdInput,
  returns: { bankLine: BankLine },

  async decide(books, { lineId }) {
    const line = await loadLine(books, lineId, 'IGNORED', 'restored');
    books.update(line, { status: 'UNMATCHED' });
    books.emit('bank_line.restored', lineSnapshot(line));
    return { bankLine: line };
  },
};

export const reexamineBankLines: Operation<ReexamineBankLinesInput, { lines: number }> = {
  name: 'reexamineBankLines',
  input: ReexamineBankLinesInput,
  returns: {},

  async decide(books, { bankAccountId }) {
    if (bankAccountId !== undefined) await loadBankAccount(books, bankAccountId);
    return { lines: await markForExamining(books, bankAccountId ?? null) };
  },
};

const MARK = `
  UPDATE bank_lines SET is_examined = false
  WHERE tenant_id = $1 AND status = 'UNMATCHED' AND is_examined AND NOT was_undone AND duplicate_of_id IS NULL
    AND ($2::text IS NULL OR bank_account_id = $2)
  RETURNING true`;

/** Has the job look at the waiting lines again, but for those whose match was undone. Call it after the last refusal. */
export async function markForExamining({ transaction }: Books, bankAccountId: string | null): Promise<number> {
  return (await transaction.query(MARK, [transaction.tenantId, bankAccountId])).length;
}
