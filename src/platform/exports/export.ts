import type { Database } from '../database/database';
import type { IdentifiedClass } from '../database/entity';
import type { Transaction } from '../database/transaction';
import { type CsvStyle, PLAIN_CSV } from '../values/csv-style';
import { Extract, type ExtractOptions } from './extract';
import type { ExportedList } from './listed-records';

export type Chunks = AsyncIterable<string | Buffer>;

/** A file that a feature can write from a tenant's books. */
export interface Export {
  /** What it holds and in which format, such as `invoices.csv`. */
  name: `${string}.${string}`;
  mediaType: string;
  /** Its records. Whoever may see none of them is refused. */
  entity: IdentifiedClass;
  /** What the records are called in a count. */
  noun: string;
  /** Set if `write` uses `Extract.records`. The entity's primary key must then be its tenant and id. */
  pagesById?: true;
  /** Set if its records have no date, so that it takes no `from` or `through`. */
  isUndated?: true;
  /** Set if a period's archive needs all of its records, whatever their dates. */
  isArchivedWhole?: true;
  /** Set if `write` heeds the option `currency`. One with a `list` has that list's filter instead. */
  takesCurrency?: true;
  /** Set if it needs the option `customerId`. */
  isOfOneCustomer?: true;
  /** The list whose filters and orders it takes. `write` must then use `Extract.records`. */
  list?: ExportedList;
  /** Before it gives its chunks, it may read from `start`, the snapshot in which the export began, and may refuse. */
  write(extract: Extract, style: CsvStyle, start: Transaction): Chunks | Promise<Chunks>;
}

export interface ExportOptions extends ExtractOptions {
  style?: CsvStyle;
}

/** Its quote is never closed, so neither a CSV reader nor hledger accepts the file. */
const LAST_LINE_OF_A_FAILURE = '"INCOMPLETE: this export failed before its end\n';

/** The file, a page at a time. No page is read until the one before it has been taken. */
export async function beginExport(database: Database, file: Export, options: ExportOptions): Promise<Chunks> {
  const chunks = await database.run('scan', options.principal.tenantId, (start) =>
    beginIn(database, start, file, options),
  );
  return isText(file) ? markedIfCutShort(chunks) : chunks;
}

/** Exports that begin in one snapshot show one moment. */
export async function beginIn(
  database: Database,
  start: Transaction,
  file: Export,
  { style = PLAIN_CSV, ...options }: ExportOptions,
): Promise<Chunks> {
  return file.write(await Extract.begin(database, start, options, file.pagesById && file.entity), style, start);
}

/** Text can break off unnoticed. A ZIP cannot, since its directory comes last. */
export function isText({ mediaType }: Export): boolean {
  return mediaType.startsWith('text/');
}

async function* markedIfCutShort(chunks: Chunks): Chunks {
  try {
    yield* chunks;
  } catch (error) {
    yield LAST_LINE_OF_A_FAILURE;
    throw error;
  }
}
