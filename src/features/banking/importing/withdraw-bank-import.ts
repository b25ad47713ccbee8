import { found, Refusal } from '../../../platform/values/refusal';
import type { Operation } from '../../../platform/writer/operation';
import { WithdrawBankImportInput } from '../api/bank-import.types';
import { loadBankAccount } from '../bank-accounts';
import { BankImport } from '../bank-import.entity';
import { BankStatement } from '../bank-statement.entity';
import { importSnapshot } from './import-bank-statement';
import { lockImports } from './store-lines';

const PATH = ['bankImportId'];
const ITS_LINES = 'tenant_id = $1 AND id BETWEEN $2 AND $3';

export const withdrawBankImport: Operation<WithdrawBankImportInput, { bankImport: BankImport }, void> = {
  name: 'withdrawBankImport',
  input: WithdrawBankImportInput,
  returns: { bankImport: BankImport },

  // No import may count on these lines meanwhile.
  prepare: lockImports,

  async decide(books, { bankImportId }) {
    const { transaction } = books;
    const bankImport = found(await transaction.find(BankImport, bankImportId), 'import', PATH);
    if (bankImport.withdrawnAt) throw new Refusal('ALREADY_REVERSED', PATH, 'This import has been withdrawn already.');
    const { bankAccountId } = bankImport;
    const imports = await transaction.findAll(BankImport, 'bankAccountId', [bankAccountId]);
    const others = imports.filter(({ id, withdrawnAt }) => id !== bankImportId && !withdrawnAt);
    refuseIfReliedOn(bankImportId, others);

    const range = [transaction.tenantId, bankImport.firstLineId, bankImport.lastLineId];
    const [matched] = await transaction.query<{ id: string }>(
      `SELECT id FROM bank_lines WHERE ${ITS_LINES} AND status = 'MATCHED' LIMIT 1`,
      range,
    );
    if (matched) {
      throw new Refusal(
        'INVALID_INPUT',
        PATH,
        'Lines of this import are matched. Undo those matches first.',
        matched.id,
      );
    }

    await transaction.query(`UPDATE bank_lines SET status = 'WITHDRAWN', is_examined = true WHERE ${ITS_LINES}`, range);
    await transaction.updateWhere(BankStatement, { bankAccountId, importId: bankImportId }, { isWithdrawn: true });
    books.update(bankImport, { withdrawnAt: books.now });
    // The file may have been read wrongly, so its layout is forgotten too.
    const csvLayout = others.findLast((other) => other.csvLayout)?.csvLayout ?? null;
    books.update(await loadBankAccount(books, bankAccountId), { csvLayout });
    books.emit('bank_import.withdrawn', importSnapshot(bankImport));
    return { bankImport };
  },
};

/** The later file's lines would go missing with these. */
function refuseIfReliedOn(id: string, others: BankImport[]): void {
  const later = others.findLast(({ reliesOn }) => reliesOn.includes(id));
  if (later) {
    const message = `A later import${later.fileName ? `, of ${later.fileName},` : ''} had some of the same lines. Withdraw that one first.`;
    throw new Refusal('INVALID_INPUT', PATH, message, later.id);
  }
}
