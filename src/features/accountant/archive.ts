import type { Transaction } from '../../platform/database/transaction';
import { beginIn, type Chunks, type Export, isText } from '../../platform/exports/export';
import type { Extract } from '../../platform/exports/extract';
import { declared } from '../../platform/features';
import { present } from '../../platform/values/collections';
import type { CsvStyle } from '../../platform/values/csv-style';
import { BookHead } from '../../platform/writer/book-head.entity';
import { Tenant } from '../../platform/writer/tenant.entity';
import { LedgerTransaction } from '../ledger/ledger-transaction.entity';
import { type ArchivedDocument, documentFiles, listDocuments } from './archived-documents';
import { reportFiles } from './archived-reports';
import { ARCHIVED_HLEDGER, JOURNAL_HLEDGER } from './export-hledger';
import { periodOf } from './period';
import { zip, type ZippedFile } from './zip';

/** All that an accountant needs of a period. Every part of it shows the books at the same moment. */
export const ARCHIVE: Export = {
  name: 'archive.zip',
  mediaType: 'application/zip',
  entity: LedgerTransaction,
  noun: 'files',

  async write(extract, style, start): Promise<Chunks> {
    const documents = await listDocuments(start, periodOf(extract));
    const madeAt = extract.options.now ?? new Date();
    const books = [
      await coverNote(extract, start, madeAt),
      ...(await reportFiles(extract, style, start)),
      ...(await exportedFiles(extract, style, start)),
    ];
    return zip(allFiles(extract, books, documents), madeAt);
  },
};

async function* allFiles(
  extract: Extract,
  books: ZippedFile[],
  documents: ArchivedDocument[],
): AsyncGenerator<ZippedFile> {
  yield* extract.counted(books);
  const { principal, services } = extract.options;
  const keeping = { ...present(services), database: extract.database };
  for await (const file of documentFiles(keeping, principal.tenantId, documents)) {
    yield* extract.counted([file]);
  }
}

async function exportedFiles(extract: Extract, style: CsvStyle, start: Transaction): Promise<ZippedFile[]> {
  const { principal, from, now } = extract.options;
  const files: ZippedFile[] = [];
  for (const file of declared('exports').filter(isText)) {
    const days = file.isUndated || file.isArchivedWhole ? {} : { from, through: periodOf(extract).through };
    const archived = file === JOURNAL_HLEDGER ? ARCHIVED_HLEDGER : file;
    const content = await beginIn(extract.database, start, archived, { principal, now, style, ...days });
    files.push({ path: file.name, content });
  }
  return files;
}

async function coverNote(extract: Extract, start: Transaction, madeAt: Date): Promise<ZippedFile> {
  const tenant = await start.getOwn(Tenant);
  const head = await start.getOwn(BookHead);
  const { through } = periodOf(extract);
  const { closedThrough } = tenant;
  const lines = [
    `Firm: ${tenant.name} (${tenant.id})`,
    `Currency: ${tenant.currency}`,
    `Period: ${extract.options.from ?? 'the beginning'} through ${through}`,
    closedThrough !== null && closedThrough >= through
      ? 'The period is closed.'
      : `The period is not closed, so its figures can still change. Closed through: ${closedThrough ?? 'no day yet'}`,
    `Made at: ${madeAt.toISOString()}`,
    `The ledger then had ${head.transactionSequence} transactions, and the head hash ${head.transactionHash.toString('hex')}`,
  ];
  return { path: 'README.txt', content: `${lines.join('\n')}\n` };
}
