import { csv } from '../../platform/exports/csv';
import type { Chunks, Export } from '../../platform/exports/export';
import type { Extract } from '../../platform/exports/extract';
import { present } from '../../platform/values/collections';
import type { CsvStyle } from '../../platform/values/csv-style';
import { money } from '../../platform/values/money';
import type { Account } from './account.entity';
import { LedgerTransaction } from './ledger-transaction.entity';
import { accountsIn, type Posted, type PostedEntry, readPostings, readPostingsOfPeriod } from './read-postings';

interface JournalRow extends Pick<Posted, 'transaction'> {
  entry: PostedEntry;
  account: Account;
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
function journalCsv(extract: Extract, style: CsvStyle): Chunks {
  return csv<JournalRow>(
    style,
    {
      sequence: ({ transaction }) => String(transaction.sequence),
      transaction_id: ({ transaction }) => transaction.id,
      effective_on: ({ transaction }) => transaction.effectiveOn,
      description: ({ transaction }) => transaction.description,
      line: ({ entry }) => String(entry.line),
      account_code: ({ entry }) => entry.accountCode,
      account_name: ({ account }) => account.name,
      currency: ({ entry }) => entry.currency,
      amount: ({ entry }) => money(entry.amount, entry.currency),
      recorded_at: ({ transaction }) => transaction.recordedAt.toISOString(),
      idempotency_key: ({ transaction }) => transaction.idempotencyKey,
      reverses_id: ({ transaction }) => transaction.reversesId,
      hash: ({ transaction }) => transaction.hash.toString('hex'),
      account_number: ({ account }) => account.number,
      external_id: ({ transaction }) => transaction.externalId,
      // Once for each transaction, which can have 1,000 entries and 16 KiB of it.
      metadata: ({ transaction: { metadata }, entry }) =>
        metadata && entry.line === 1 ? JSON.stringify(metadata) : null,
      parent_code: ({ account }) => account.parentCode,
    },
    journalRows(extract),
  );
}

async function* journalRows(extract: Extract): AsyncGenerator<JournalRow[]> {
  for await (const page of postings(extract)) {
    const accounts = await extract.read((transaction) => accountsIn(transaction, page));
    yield page.flatMap(({ transaction, entries }) =>
      entries.map((entry) => ({ transaction, entry, account: present(accounts.get(entry.accountCode)) })),
    );
  }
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
