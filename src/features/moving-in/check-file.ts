// A rehearsal of the import: the same operations decide on every row, and what they stage is never written.
import type { Transaction } from '../../platform/database/transaction';
import type { Services } from '../../platform/services';
import { getOrCreate, present } from '../../platform/values/collections';
import { readCountry } from '../../platform/values/country';
import type { Currency } from '../../platform/values/currency';
import { abs } from '../../platform/values/decimal';
import { BadInputError } from '../../platform/values/errors';
import type { UserError } from '../../platform/values/refusal';
import { BookHead } from '../../platform/writer/book-head.entity';
import { Books } from '../../platform/writer/books';
import { Staging } from '../../platform/writer/staging';
import { Tenant } from '../../platform/writer/tenant.entity';
import type { SheetPreview } from '../spreadsheets/sheet';
import { EncodingError } from '../uploads/text';
import type { ImportSpreadsheetInput } from './api/import.inputs';
import type { RowReport } from './importer';
import {
  bringSlice,
  counted,
  IMPORTERS,
  MissingUploadError,
  openFile,
  problemsOf,
  type Slice,
  slicesOf,
  type Source,
} from './slices';
import { type Counts, rowsDone } from './spreadsheet-import.entity';

/** Of bad rows. A preview's `rows` and the command name the rest. */
export const MAX_PROBLEMS = 1_000;

export interface Checked extends Counts {
  source: Source;
  sheet?: SheetPreview;
  /** What is wrong with the file as a whole. Their fields are those of the input. */
  fileProblems: UserError[];
  /** The first of them, unless they are to be skipped. */
  badRows: UserError[];
  notes: string[];
  /** Of the rows that are not bad: debits and credits, or invoices and customers' credit. */
  totals: Map<Currency, { debit: bigint; credit: bigint }>;
  /** So that a small file need not be read again. */
  firstSlice: Slice;
}

export async function checkFile(
  { database, clock }: Pick<Services, 'database' | 'clock'>,
  tenantId: string,
  { kind, uploadId, ...input }: ImportSpreadsheetInput,
  onRows?: (rows: RowReport[]) => void,
): Promise<Checked> {
  // Each slice sees the books at one moment, as it will under the lock, and in a transaction that cannot write.
  const rehearse = <Result>(work: (books: Books) => Result | Promise<Result>): Promise<Result> =>
    database.run('read', tenantId, async (transaction) => work(await openBooks(transaction, clock())));
  const { today, usualCurrency } = await rehearse((books) => ({
    today: books.today,
    usualCurrency: books.tenant.currency,
  }));
  const { isDated, maxRowsAtOnce } = IMPORTERS[kind];
  const choices = {
    ...input,
    effectiveOn: input.effectiveOn ?? today,
    usualCurrency,
    country: input.country && readCountry(input.country),
    skipsBadRows: input.skipsBadRows && !maxRowsAtOnce,
  };
  const source = { kind, uploadId, choices };
  const checked: Checked = {
    source,
    added: 0,
    known: 0,
    skipped: 0,
    bad: 0,
    fileProblems: [],
    badRows: [],
    notes: [],
    totals: new Map(),
    firstSlice: [],
  };
  const report = (message: string, ...field: string[]): number =>
    checked.fileProblems.push({ code: 'INVALID_INPUT', message, field });
  if (isDated && !input.effectiveOn)
    report('Give the last day in the old system, on which the file is posted.', 'effectiveOn');

  try {
    const sheet = await openFile(database, tenantId, source);
    checked.sheet = sheet.preview;
    choices.layout = sheet.preview.layout;
    for (const { message, about } of sheet.preview.questions) report(message, 'layout', about);
    if (sheet.preview.questions.length > 0) return checked;
    checked.notes.push(...(IMPORTERS[kind].notesOn?.(sheet) ?? []));

    for await (const slice of slicesOf(sheet, source)) {
      const { rows, problems, notes } = await rehearse((books) => bringSlice(books, source, slice));
      if (rowsDone(checked) === 0) checked.firstSlice = slice;
      Object.assign(checked, counted(checked, rows));
      checked.fileProblems.push(...problems);
      checked.notes.push(...notes);
      addUp(checked.totals, rows);
      if (!choices.skipsBadRows)
        checked.badRows.push(...problemsOf(rows).slice(0, MAX_PROBLEMS - checked.badRows.length));
      onRows?.(rows);
    }
    if (rowsDone(checked) === 0) report('The file has no rows below its headings.', 'uploadId');
  } catch (error) {
    if (!(error instanceof BadInputError)) throw error;
    const code = error instanceof MissingUploadError ? 'NOT_FOUND' : 'INVALID_INPUT';
    checked.fileProblems.push({
      code,
      message: error.message,
      field: [error instanceof EncodingError ? 'encoding' : 'uploadId'],
    });
  }
  return checked;
}

/** All that keeps the file from being imported. */
export function obstacles({ fileProblems, badRows, bad }: Checked): UserError[] {
  const all = [...fileProblems, ...badRows];
  if (badRows.length === 0 || badRows.length === bad) return all;
  const message = `${bad - badRows.length} more rows are bad. The preview lists them.`;
  return [...all, { code: 'INVALID_INPUT', message, field: ['uploadId'] }];
}

async function openBooks(transaction: Transaction, now: Date): Promise<Books> {
  const [tenant, head] = await Promise.all([
    transaction.find(Tenant, transaction.tenantId),
    transaction.select(BookHead).getOne(),
  ]);
  return new Books(new Staging(transaction), present(tenant), present(head), now);
}

function addUp(totals: Checked['totals'], rows: RowReport[]): void {
  for (const { outcome, amount } of rows) {
    if (outcome === 'BAD' || !amount) continue;
    const total = getOrCreate(totals, amount.currency, () => ({ debit: 0n, credit: 0n }));
    total[amount.amount > 0n ? 'debit' : 'credit'] += abs(amount.amount);
  }
}
