import { ERASED_MESSAGE, type Holding, namingIn } from '../../platform/personal-data';
import { SpreadsheetImport } from './spreadsheet-import.entity';

export const personalData: Holding[] = [
  {
    name: 'imports',
    records: 'SELECT id FROM spreadsheet_imports WHERE tenant_id = $1',

    async obstacle(transaction) {
      const [running] = await transaction.query<{ id: string }>(
        "SELECT id FROM spreadsheet_imports WHERE tenant_id = $1 AND status = 'RUNNING' LIMIT 1",
        [transaction.tenantId],
      );
      const message = 'A file is being imported, which may have more about this customer. Try again once it is done.';
      return running && { code: 'INVALID_INPUT', message, conflictingId: running.id };
    },

    pick: namingIn(`
      SELECT text FROM spreadsheet_imports, LATERAL (
        SELECT jsonb_array_elements(problems::jsonb) ->> 'message' UNION ALL SELECT jsonb_array_elements_text(notes::jsonb)
      ) AS said (text) WHERE tenant_id = $1 AND id = wanted`),

    async close(books, ids, { isNamedIn }) {
      const erased = (message: string): string => (isNamedIn(message) ? ERASED_MESSAGE : message);
      for (const record of await books.transaction.findAll(SpreadsheetImport, 'id', ids)) {
        const problems = record.problems.map((problem) => ({ ...problem, message: erased(problem.message) }));
        books.update(record, { problems, notes: record.notes.map(erased) });
      }
    },

    exported: {
      'found-by-name/import-messages': async (transaction, ids, { isNamedIn }) =>
        (await transaction.findAll(SpreadsheetImport, 'id', ids)).map(({ id, createdAt, problems, notes }) => ({
          id,
          created_at: createdAt,
          messages: [...problems.map(({ message }) => message), ...notes].filter(isNamedIn),
        })),
    },
  },
];
