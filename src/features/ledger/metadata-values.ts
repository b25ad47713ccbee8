// The index of transactions by the top-level values of their metadata.
import type { Transaction } from '../../platform/database/transaction';
import { pluck } from '../../platform/values/collections';
import type { Books } from '../../platform/writer/books';
import type { LedgerTransaction } from './ledger-transaction.entity';

/**
 * A query for the `digest` of each name and value in a jsonb object. A value of any length takes 16 bytes, and jsonb
 * writes equal values alike. Stored rows depend on it.
 */
export function digestsOf(metadata: string): string {
  return `
    SELECT substr(sha256(convert_to(jsonb_build_array(pair.key, pair.value)::text, 'UTF8')), 1, 16) AS digest
    FROM jsonb_each(${metadata}) AS pair`;
}

/** Stands for all of one transaction's rows until they are written. */
class MetadataValues {
  constructor(readonly posted: LedgerTransaction) {}
}

export function indexMetadata(books: Books, posted: LedgerTransaction): void {
  books.staging.insert(new MetadataValues(posted), insertValues);
}

function insertValues(transaction: Transaction, staged: MetadataValues[]): Promise<void> {
  const posted = pluck(staged, 'posted');
  const columns = [
    { name: 'transaction_sequence', type: 'bigint', values: pluck(posted, 'sequence') },
    { name: 'effective_on', type: 'date', values: pluck(posted, 'effectiveOn') },
    { name: 'metadata', type: 'jsonb', values: posted.map(({ metadata }) => JSON.stringify(metadata)) },
  ];
  return transaction.insertSelected({ columns, sql: insertValuesSql });
}

function insertValuesSql(given: string, tenant: string): string {
  return `
    INSERT INTO transaction_metadata_values (tenant_id, digest, effective_on, transaction_sequence)
    SELECT ${tenant}, digest, effective_on, transaction_sequence
    FROM ${given}, LATERAL (${digestsOf('given.metadata')}) AS value`;
}
