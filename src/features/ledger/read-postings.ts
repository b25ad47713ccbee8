import type { RowsBy, Transaction } from '../../platform/database/transaction';
import { groupBy, pluck } from '../../platform/values/collections';
import type { Day } from '../../platform/values/dates';
import { Account } from './account.entity';
import { LedgerEntry } from './ledger-entry.entity';
import { LedgerTransaction } from './ledger-transaction.entity';

export type PostedEntry = Pick<
  LedgerEntry,
  'transactionSequence' | 'line' | 'accountCode' | 'parentCode' | 'currency' | 'amount' | 'effectiveOn'
>;

export interface Posted {
  transaction: LedgerTransaction;
  entries: PostedEntry[];
}

const PAGE_TRANSACTIONS = 1_000n;
const PAGE_ENTRIES = 4_000;

/** One page of the whole transactions that follow `after`, up to `through`. It is empty only at a gap or the end. */
export async function readPostings(transaction: Transaction, after: bigint, through: bigint): Promise<Posted[]> {
  // Sequences have no gaps, so a range is a page. Unlike a LIMIT, it cannot be planned as a sort of all that is left.
  const candidates = await transaction.query<LedgerTransaction>(
    `${selectAll(transaction)}
     WHERE tenant_id = $1 AND sequence > $2 AND sequence <= least($3::bigint, $4::bigint) ORDER BY sequence`,
    [transaction.tenantId, after, after + PAGE_TRANSACTIONS, through],
  );
  const page = withinPage(candidates);
  const entries = await transaction.query<PostedEntry>(
    `SELECT transaction_sequence AS "transactionSequence", line, account_code AS "accountCode", currency, amount,
       effective_on AS "effectiveOn", parent_code AS "parentCode"
     FROM ledger_entries WHERE tenant_id = $1 AND transaction_sequence > $2 AND transaction_sequence <= $3
     ORDER BY transaction_sequence, line`,
    [transaction.tenantId, after, page.at(-1)?.sequence ?? after],
  );
  return withEntries(page, entries);
}

/** `readPostings` for the transactions of some days, which can lie anywhere in the ledger. It is empty at their end. */
export async function readPostingsOfPeriod(
  transaction: Transaction,
  after: bigint,
  through: bigint,
  period: { from?: Day; through?: Day },
): Promise<Posted[]> {
  const candidates = await transaction.query<LedgerTransaction>(
    `${selectAll(transaction)}
     WHERE tenant_id = $1 AND sequence > $2 AND sequence <= $3 AND effective_on BETWEEN $4 AND $5
     ORDER BY sequence LIMIT ${PAGE_TRANSACTIONS}`,
    [transaction.tenantId, after, through, period.from ?? '-infinity', period.through ?? 'infinity'],
  );
  const page = withinPage(candidates);
  return withEntries(page, await transaction.findAll(LedgerEntry, 'transactionSequence', pluck(page, 'sequence')));
}

function selectAll(transaction: Transaction): string {
  const table = transaction.table(LedgerTransaction);
  return `SELECT ${table.selection} FROM ${table.source('$1')} AS item`;
}

/** The accounts that a page posts to, by code. A tenant can have too many to read them all. */
export function accountsIn(transaction: Transaction, page: Posted[]): Promise<RowsBy<Account>> {
  return transaction.findEach(
    Account,
    'code',
    page.flatMap(({ entries }) => pluck(entries, 'accountCode')),
  );
}

function withinPage(candidates: LedgerTransaction[]): LedgerTransaction[] {
  let entryCount = 0;
  return candidates.filter((row, index) => (entryCount += row.entryCount) <= PAGE_ENTRIES || index === 0);
}

function withEntries(page: LedgerTransaction[], entries: PostedEntry[]): Posted[] {
  const bySequence = groupBy(entries, (entry) => entry.transactionSequence);
  return page.map((row) => ({ transaction: row, entries: bySequence.get(row.sequence) ?? [] }));
}
