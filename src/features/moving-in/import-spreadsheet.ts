import { refuseForProblems } from '../../platform/values/refusal';
import type { Operation } from '../../platform/writer/operation';
import { keepUpload } from '../uploads/retention';
import { ImportSpreadsheetInput } from './api/import.inputs';
import { type Checked, checkFile, obstacles } from './check-file';
import { advance, snapshotOf } from './progress';
import { bringSlice, IMPORTERS, problemsOf } from './slices';
import { rowsDone, SpreadsheetImport } from './spreadsheet-import.entity';

/** Checks the whole file without the lock, and then writes its first slice. `finishImport` writes any others. */
export const importSpreadsheet: Operation<ImportSpreadsheetInput, { import: SpreadsheetImport }, Checked> = {
  name: 'importSpreadsheet',
  input: ImportSpreadsheetInput,
  returns: { import: SpreadsheetImport },

  async prepare(transaction, input, services) {
    // However long the check takes, this transaction must not seem abandoned.
    const checked = await checkFile(services, transaction.tenantId, input, () => transaction.sendAhead('SELECT'));
    refuseForProblems(obstacles(checked));
    return checked;
  },

  async decide(books, { kind, uploadId }, checked) {
    const { source, firstSlice } = checked;
    const record = books.insert(SpreadsheetImport, {
      id: books.newId(SpreadsheetImport),
      kind,
      status: 'RUNNING',
      uploadId,
      choices: source.choices,
      effectiveOn: IMPORTERS[kind].isDated ? source.choices.effectiveOn : null,
      actor: books.actor,
      rowCount: rowsDone(checked),
      added: 0,
      known: 0,
      skipped: 0,
      bad: 0,
      problems: [],
      notes: checked.notes,
      createdAt: books.now,
    });
    books.emit('spreadsheet_import.started', snapshotOf(record));

    // The books may have changed since the check.
    const { rows, problems } = await bringSlice(books, source, firstSlice);
    refuseForProblems([...problems, ...(source.choices.skipsBadRows ? [] : problemsOf(rows))]);
    advance(books, record, rows);
    if (record.status === 'RUNNING') await keepUpload(books.transaction, uploadId, ['text/plain', 'application/zip']);
    return { import: record };
  },
};
