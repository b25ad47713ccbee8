import type { Transaction } from '../../platform/database/transaction';
import { groupBy } from '../../platform/values/collections';
import type { Books } from '../../platform/writer/books';
import { fingerprint } from '../../platform/writer/fingerprint';
import { ImportedRow } from './imported-row.entity';

export type ImportedRows = Map<string, ImportedRow[]>;

/** Keys are stored for ever, so what goes into one must not change. */
export function keyOf(kind: string, ...parts: unknown[]): string {
  return fingerprint(kind, parts).toString('base64url', 0, 16);
}

export async function findImportedRows(transaction: Transaction, keys: string[]): Promise<ImportedRows> {
  return groupBy(await transaction.findAll(ImportedRow, 'key', keys), ({ key }) => key);
}

export function remember(books: Books, key: string, record: { id: string }, digest: string | null = null): ImportedRow {
  return books.insert(ImportedRow, { key, recordId: record.id, digest });
}
