import { serverTask } from '../../platform/access/principal';
import { type Job, queryAllTenants } from '../../platform/jobs/job';
import type { Services } from '../../platform/services';
import { present } from '../../platform/values/collections';
import { BadInputError } from '../../platform/values/errors';
import type { Operation } from '../../platform/writer/operation';
import { releaseUpload } from '../uploads/retention';
import { advance, stop } from './progress';
import { bringSlice, openFile, type Slice, slicesOf } from './slices';
import { rowsDone, SpreadsheetImport } from './spreadsheet-import.entity';

interface SliceInput {
  importId: string;
  /** How many rows come before the slice. */
  offset: number;
  /** The rows, or why the file can no longer be read. As a function, they are neither fingerprinted nor searched. */
  content: () => Slice | string;
}

/** Several servers may offer the same slice. The first one's is written. */
const importSlice: Operation<SliceInput, { import: SpreadsheetImport }> = {
  name: 'importSlice',
  returns: { import: SpreadsheetImport },

  async decide(books, { importId, offset, content }) {
    const record = present(await books.transaction.find(SpreadsheetImport, importId));
    if (record.status !== 'RUNNING' || rowsDone(record) !== offset) return { import: record };
    books.actor = record.actor;
    const slice = content();
    if (typeof slice === 'string') stop(books, record, slice);
    else advance(books, record, (await bringSlice(books, record, slice)).rows);
    if (hasEnded(record)) await releaseUpload(books.transaction, record.uploadId, books.now);
    return { import: record };
  },
};

interface Watching {
  stopping?: AbortSignal;
  onProgress?: (record: SpreadsheetImport) => void;
}

/** Writes the rows that are left, and gives the import as it then stands. */
export async function finishImport(
  { database, writer }: Pick<Services, 'database' | 'writer'>,
  started: SpreadsheetImport,
  { stopping, onProgress }: Watching = {},
): Promise<SpreadsheetImport> {
  let record = started;
  const offer = async (slice: Slice | string): Promise<void> => {
    const input = { importId: record.id, offset: rowsDone(record) };
    const generated = { content: () => slice };
    const { result } = await writer.submit(serverTask(record.tenantId, 'moving-in'), importSlice, input, { generated });
    record = present(result).import;
    onProgress?.(record);
  };
  if (hasEnded(record)) return record;

  try {
    const sheet = await openFile(database, started.tenantId, started);
    let end = 0;
    for await (const slice of slicesOf(sheet, started)) {
      end += slice.length;
      if (end > rowsDone(record)) await offer(slice.slice(rowsDone(record) - end));
      if (hasEnded(record) || stopping?.aborted) return record;
    }
    throw new BadInputError('The file has fewer rows than it had when it was checked.');
  } catch (error) {
    if (!(error instanceof BadInputError)) throw error;
    await offer(`${error.message} Import it again, which adds only what is missing.`);
    return record;
  }
}

export const finishImports: Job = {
  name: 'finish-imports',
  wakeOn: ['spreadsheet_import.started'],
  // Each run holds a file.
  concurrency: 2,
  findDue: ({ database }) =>
    queryAllTenants(
      database,
      `SELECT DISTINCT tenant_id AS "tenantId" FROM spreadsheet_imports WHERE status = 'RUNNING'`,
    ),

  async run(services, { tenantId, stopping }) {
    const oldest = await services.database.run('background', tenantId, (transaction) =>
      transaction.select(SpreadsheetImport).andWhere("item.status = 'RUNNING'").orderBy('item.id').limit(1).getOne(),
    );
    if (!oldest) return undefined;
    await finishImport(services, oldest, { stopping });
    return 'now';
  },
};

function hasEnded({ status }: SpreadsheetImport): boolean {
  return status !== 'RUNNING';
}
