import { csv } from '../../platform/exports/csv';
import type { Export } from '../../platform/exports/export';
import type { Extract } from '../../platform/exports/extract';
import { indexBy, present } from '../../platform/values/collections';
import type { CsvStyle } from '../../platform/values/csv-style';
import { money } from '../../platform/values/money';
import type { Account } from './account.entity';
import { readAccounts } from './export-accounts';
import { LedgerTransaction } from './ledger-transaction.entity';
import { type Posted, type PostedEntry, readPostings, readPostingsOfPeriod } from './read-postings';

interface JournalRow extends Pick<Posted, 'transaction'> {
  entry: PostedEntry;
}

export const JOURNAL_CSV: Export = {
  name: 'journal.csv',
  mediaType: 'text/csv',
  entity: LedgerTransaction,
  noun: 'transactions',
  takesCurrency: true,
  write: journalCsv,
};

/** A row for each entry. It holds all that the hash covers, so that an auditor can recompute the chain from it. */
async function* journalCsv(extract: Extract, style: CsvStyle): AsyncGenerator<string> {
  const accounts = await accountsByCode(extract);
  yield* csv<JournalRow>(
    style,
    {
      sequence: ({ transaction }) => String(transaction.sequence),
      transaction_id: ({ transaction }) => transaction.id,
      effective_on: ({ transaction }) => transaction.effectiveOn,
      description: ({ transaction }) => transaction.description,
      line: ({ entry }) => String(entry.line),
      account_code: ({ entry }) => entry.accountCode,
      account_name: ({ entry }) => present(accounts.get(entry.accountCode)).name,
      currency: ({ entry }) => entry.currency,
      amount: ({ entry }) => money(entry.amount, entry.currency),
      recorded_at: ({ transaction }) => transaction.recordedAt.toISOString(),
      idempotency_key: ({ transaction }) => transaction.idempotencyKey,
      reverses_id: ({ transaction }) => transaction.reversesId,
      hash: ({ transaction }) => transaction.hash.toString('hex'),
      account_number: ({ entry }) => present(accounts.get(entry.accountCode)).number,
      external_id: ({ transaction }) => transaction.externalId,
      // Once for each transaction, which can have 1,000 entries and 16 KiB of it.
      metadata: ({ transaction: { metadata }, entry }) =>
        metadata && entry.line === 1 ? JSON.stringify(metadata) : null,
    },
    journalRows(extract),
  );
}

async function* journalRows(extract: Extract): AsyncGenerator<JournalRow[]> {
  for await (const page of postings(extract)) {
    yield page.flatMap(({ transaction, entries }) => entries.map((entry) => ({ transaction, entry })));
  }
}

export async function accountsByCode(extract: Extract): Promise<Map<string, Account>> {
  return indexBy(await readAccounts(extract), (account) => account.code);
}

/** Pages of whole transactions, in posting order. */
export async function* postings(extract: Extract): AsyncGenerator<Posted[]> {
  const { hasDates, lastSequence, options } = extract;
  for (let after = 0n; after < lastSequence;) {
    const page = await extract.read((transaction) =>
      hasDates
        ? readPostingsOfPeriod(transaction, after, lastSequence, options)
        : readPostings(transaction, after, lastSequence),
    );
    const last = page.at(-1)?.transaction.sequence ?? lastSequence;
    // A missing transaction may be of any day, so those of other days are counted too.
    const count = hasDates ? await countTransactions(extract, after, last) : BigInt(page.length);
    if (after + count !== last)
      throw new Error(`A transaction after number ${after} is missing. Run quittance verify.`);
    const wanted = page.filter(
      ({ entries }) => !options.currency || entries.some(({ currency }) => currency === options.currency),
    );
    if (wanted.length > 0) yield extract.counted(wanted);
    after = last;
  }
}

async function countTransactions(extract: Extract, after: bigint, through: bigint): Promise<bigint> {
  const [row] = await extract.read((transaction) =>
    transaction.query<{ count: bigint }>(
      'SELECT count(*) FROM ledger_transactions WHERE tenant_id = $1 AND sequence > $2 AND sequence <= $3',
      [transaction.tenantId, after, through],
    ),
  );
  return present(row).count;
}
