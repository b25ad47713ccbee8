// A file is read, checked and written a slice at a time, so that memory and the tenant's lock are held only briefly.
import type { Database } from '../../platform/database/database';
import { pluck, present } from '../../platform/values/collections';
import { BadInputError } from '../../platform/values/errors';
import type { UserError } from '../../platform/values/refusal';
import type { Books } from '../../platform/writer/books';
import { openSheet, type Sheet } from '../spreadsheets/sheet';
import { findUpload } from '../uploads/store';
import { decodeText } from '../uploads/text';
import { filesIn } from '../uploads/unpack';
import { balanceImporter } from './balances/importer';
import { customerImporter } from './customers/importer';
import { type Brought, type Importer, isVerdict, orBad, type RowLabel, type RowReport, type Verdict } from './importer';
import { invoiceImporter } from './invoices/importer';
import type { Counts, ImportChoices, ImportKind } from './spreadsheet-import.entity';

export const IMPORTERS: Record<ImportKind, Importer> = {
  CUSTOMERS: customerImporter,
  OPEN_INVOICES: invoiceImporter,
  OPENING_BALANCES: balanceImporter,
};

const SLICE_ROWS = 250;
const MAX_ROWS = 250_000;
const MAX_TITLE_LENGTH = 100;
const COUNTED_AS = { NEW: 'added', KNOWN: 'known', SKIPPED: 'skipped', BAD: 'bad' } as const;

export interface Source {
  kind: ImportKind;
  uploadId: string;
  choices: ImportChoices;
}

export type Slice = { label: RowLabel; read: object | Verdict }[];

export class MissingUploadError extends BadInputError {}

/** Throws a `BadInputError`, as `slicesOf` does, if the file cannot be read at all. */
export async function openFile(
  database: Database,
  tenantId: string,
  { kind, uploadId, choices }: Source,
): Promise<Sheet<string>> {
  const upload = await database.run('read', tenantId, (transaction) => findUpload(transaction, uploadId));
  if (!upload) throw new MissingUploadError('There is no such upload. Upload the file again.');
  const [file, other] = await filesIn(upload);
  if (!file || other) throw new BadInputError('Send one CSV file at a time.');
  return openSheet(decodeText(file.bytes, choices.encoding), IMPORTERS[kind].table, choices.layout);
}

export async function* slicesOf(sheet: Sheet<string>, { kind, choices }: Source): AsyncGenerator<Slice> {
  const importer = IMPORTERS[kind];
  const limit = importer.maxRowsAtOnce ?? MAX_ROWS;
  const read = await importer.reader(sheet, choices);
  let slice: Slice = [];
  let count = 0;
  for await (const row of sheet.rows()) {
    // Such as a rule of dashes below the headings.
    if (row.texts.every((text) => /^[-=_*`]*$/.test(text))) continue;
    if (++count > limit) throw new BadInputError(`The file has more than ${limit} rows. Split it.`);
    const title = importer.titleOf(row).slice(0, MAX_TITLE_LENGTH).toWellFormed();
    slice.push({ label: { line: row.line, title }, read: orBad(() => read(row)) });
    if (slice.length === SLICE_ROWS && !importer.maxRowsAtOnce) {
      yield slice;
      slice = [];
    }
  }
  if (slice.length > 0) yield slice;
}

export type SliceReport = Required<Omit<Brought, 'verdicts'>> & { rows: RowReport[] };

export async function bringSlice(books: Books, { kind, choices }: Source, slice: Slice): Promise<SliceReport> {
  const importer = IMPORTERS[kind];
  const items = pluck(slice, 'read').filter((read) => !isVerdict(read));
  const { verdicts, problems = [], notes = [] } = await importer.bring(books, items, choices);
  let next = 0;
  const rows = slice.map(({ label, read }) => ({ ...label, ...(isVerdict(read) ? read : present(verdicts[next++])) }));
  // With a row unread, what is said of the rows together would mislead.
  const isWhole = !slice.some(({ read }) => isVerdict(read) && read.outcome === 'BAD');
  return { rows, problems: isWhole ? problems : [], notes: isWhole ? notes : [] };
}

export function counted(before: Counts, rows: RowReport[]): Counts {
  const counts = { added: before.added, known: before.known, skipped: before.skipped, bad: before.bad };
  for (const { outcome } of rows) counts[COUNTED_AS[outcome]]++;
  return counts;
}

export function describeRow({ line, title, message = '' }: RowReport): string {
  return `Line ${line}${title && ` (${title.replace(/\s+/g, ' ')})`}: ${message}`;
}

export function problemsOf(rows: RowReport[]): UserError[] {
  return rows
    .filter(({ outcome }) => outcome === 'BAD')
    .map((row) => ({
      code: row.code ?? 'INVALID_INPUT',
      message: describeRow(row),
      field: ['uploadId'],
      conflictingId: row.conflictingId,
    }));
}
