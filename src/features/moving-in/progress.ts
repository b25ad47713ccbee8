import { pick } from '../../platform/values/collections';
import type { Books } from '../../platform/writer/books';
import type { Snapshot } from '../../platform/writer/event.entity';
import { MAX_PROBLEMS } from './check-file';
import type { RowReport } from './importer';
import { counted, problemsOf } from './slices';
import { rowsDone, type SpreadsheetImport } from './spreadsheet-import.entity';

/** Counts a slice's rows, in the commit that writes them. */
export function advance(books: Books, record: SpreadsheetImport, rows: RowReport[]): void {
  const problems = problemsOf(rows).slice(0, MAX_PROBLEMS - record.problems.length);
  books.update(record, counted(record, rows));
  if (problems.length > 0) books.update(record, { problems: [...record.problems, ...problems] });
  if (rowsDone(record) < record.rowCount) return;
  books.update(record, { status: 'COMPLETED' });
  books.emit('spreadsheet_import.completed', snapshotOf(record));
}

export function stop(books: Books, record: SpreadsheetImport, message: string): void {
  books.update(record, { status: 'STOPPED', problems: [{ code: 'INVALID_INPUT', message }, ...record.problems] });
  books.emit('spreadsheet_import.stopped', snapshotOf(record));
}

export function snapshotOf(record: SpreadsheetImport): Snapshot {
  return pick(record, ['id', 'kind', 'status', 'effectiveOn', 'rowCount', 'added', 'known', 'skipped', 'bad']);
}
