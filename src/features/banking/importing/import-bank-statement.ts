import { pick, pluck } from '../../../platform/values/collections';
import { found, Refusal, refuseForProblems } from '../../../platform/values/refusal';
import type { Snapshot } from '../../../platform/writer/event.entity';
import type { Operation } from '../../../platform/writer/operation';
import { findUpload } from '../../uploads/store';
import { ImportBankStatementInput } from '../api/bank-import.types';
import { BankAccount } from '../bank-account.entity';
import { loadBankAccount } from '../bank-accounts';
import { BankImport } from '../bank-import.entity';
import { readForAccount } from '../read-for-account';
import { daysOf } from './join-statements';
import { sortLines } from './sort-lines';
import { lockImports, storeLines } from './store-lines';

type Prepared = Omit<BankImport, 'tenantId' | 'bankAccountId' | 'uploadId' | 'fileName' | 'createdAt' | 'withdrawnAt'>;

interface Result extends Pick<BankImport, 'added' | 'known' | 'possibleDuplicates'> {
  bankImport: BankImport;
  bankAccount: BankAccount;
}

export const importBankStatement: Operation<ImportBankStatementInput, Result, Prepared> = {
  name: 'importBankStatement',
  input: ImportBankStatementInput,
  returns: { bankImport: BankImport, bankAccount: BankAccount },

  async prepare(transaction, { bankAccountId, uploadId, ...choices }, services) {
    const bankAccount = refuseIfArchived(await loadBankAccount({ transaction }, bankAccountId));
    const upload = found(await findUpload(transaction, uploadId), 'upload', ['uploadId']);
    const reading = await readForAccount(transaction, upload, bankAccount, choices);
    refuseForProblems(reading.problems);

    await lockImports(transaction);
    const sorted = await sortLines(transaction, bankAccount, reading);
    const id = await storeLines(transaction, services, bankAccount, sorted);
    const { statements, added } = sorted;
    const days = daysOf(statements.flatMap(({ lines }) => lines));
    return {
      id,
      formats: [...new Set(pluck(statements, 'format'))],
      csvLayout: reading.csv?.toRemember ?? null,
      firstDay: days?.first ?? null,
      lastDay: days?.last ?? null,
      added: added.length,
      ...pick(sorted, ['known', 'possibleDuplicates', 'reliesOn']),
      firstLineId: added[0]?.id ?? null,
      lastLineId: added.at(-1)?.id ?? null,
    };
  },

  async decide(books, { bankAccountId, uploadId, fileName = null }, prepared) {
    const bankAccount = refuseIfArchived(await loadBankAccount(books, bankAccountId));
    const bankImport = books.insert(BankImport, {
      ...prepared,
      bankAccountId,
      uploadId,
      fileName,
      createdAt: books.now,
      withdrawnAt: null,
    });
    books.update(bankAccount, { csvLayout: prepared.csvLayout ?? undefined });
    books.emit('bank_import.completed', importSnapshot(bankImport));
    return { bankImport, bankAccount, ...pick(bankImport, ['added', 'known', 'possibleDuplicates']) };
  },
};

export function importSnapshot(bankImport: BankImport): Snapshot {
  return pick(bankImport, [
    'id',
    'bankAccountId',
    'fileName',
    'firstDay',
    'lastDay',
    'added',
    'known',
    'possibleDuplicates',
  ]);
}

function refuseIfArchived(bankAccount: BankAccount): BankAccount {
  if (!bankAccount.archivedAt) return bankAccount;
  const message = `"${bankAccount.name}" is archived, and takes no more statements. Restore it first.`;
  throw new Refusal('INVALID_INPUT', ['bankAccountId'], message);
}
