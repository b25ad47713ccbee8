import type { Transaction } from '../../platform/database/transaction';
import { pluck } from '../../platform/values/collections';
import type { Currency } from '../../platform/values/currency';
import type { Day } from '../../platform/values/dates';
import type { Books } from '../../platform/writer/books';
import { hashTransaction } from './hash-chain';
import { type AccountColumn, lastEntry, LedgerEntry, stretchOf } from './ledger-entry.entity';
import { LedgerTransaction } from './ledger-transaction.entity';

export interface PostingLine {
  accountCode: string;
  currency: Currency;
  /** Positive for a debit, negative for a credit. A zero makes no entry. */
  amount: bigint;
}

export interface Posting {
  /** Given when the key is made from it. */
  id?: string;
  key: string;
  description: string;
  effectiveOn: Day;
  reversesId?: string;
  lines: PostingLine[];
}

/** Stages a transaction at the end of the hash chain. PostgreSQL refuses it at the flush unless it balances. */
export function post(books: Books, posting: Posting): LedgerTransaction {
  const { effectiveOn } = posting;
  const lines = posting.lines.filter(({ amount }) => amount !== 0n);
  const transaction = books.insert(LedgerTransaction, {
    sequence: books.next('transactionSequence'),
    id: posting.id ?? books.newId(LedgerTransaction),
    idempotencyKey: posting.key,
    description: posting.description,
    effectiveOn,
    recordedAt: books.now,
    entryCount: lines.length,
    reversesId: posting.reversesId ?? null,
    hash: books.head.transactionHash,
  });
  // Until this line it holds the previous hash.
  transaction.hash = hashTransaction(transaction.hash, transaction, lines);
  books.update(books.head, { transactionHash: transaction.hash });

  lines.forEach(({ accountCode, currency, amount }, index) => {
    const columns = {
      transactionSequence: transaction.sequence,
      line: index + 1,
      accountCode,
      currency,
      amount,
      effectiveOn,
    };
    books.staging.insert(Object.assign(new LedgerEntry(), columns), insertEntries);
  });
  return transaction;
}

async function insertEntries(transaction: Transaction, entries: LedgerEntry[]): Promise<void> {
  const accounts = entries.map(({ accountCode, currency }) => `${currency} ${accountCode}`);
  const columns = [
    { name: 'transaction_sequence', type: 'bigint', values: pluck(entries, 'transactionSequence') },
    { name: 'line', type: 'integer', values: pluck(entries, 'line') },
    { name: 'account_code', type: 'identifier', values: pluck(entries, 'accountCode') },
    { name: 'currency', type: 'identifier', values: pluck(entries, 'currency') },
    { name: 'amount', type: 'bigint', values: pluck(entries, 'amount') },
    { name: 'effective_on', type: 'date', values: pluck(entries, 'effectiveOn') },
    { name: 'is_first_of_account', type: 'boolean', values: firstMentions(accounts) },
  ];
  await transaction.insertSelected({ columns, sql: insertEntriesSql });
}

function firstMentions(names: string[]): boolean[] {
  const seen = new Set<string>();
  return names.map((name) => !seen.has(name) && Boolean(seen.add(name)));
}

/**
 * The running totals are added up here, where reading the previous ones costs no round trip under the lock. An account's
 * previous entry also tells its parent, so the account itself is read only for its first entry.
 */
function insertEntriesSql(given: string, tenant: string): string {
  const columns = 'transaction_sequence, line, account_code, currency, amount, effective_on';
  const inOrder = (account: AccountColumn): string =>
    `PARTITION BY ${tenant}, ${account}, currency ORDER BY transaction_sequence, line ROWS UNBOUNDED PRECEDING`;
  const previous = `
    SELECT running_total, parent_code FROM (
      SELECT running_total, parent_code FROM ${lastEntry('account_code', 'given.account_code', 'given.currency', tenant)}
    ) AS last WHERE is_first_of_account OFFSET 0`;
  const parent = `CASE WHEN is_first_of_account AND previous.running_total IS NULL
    THEN (SELECT parent_code FROM accounts WHERE tenant_id = ${tenant} AND code = given.account_code)
    ELSE previous.parent_code END`;
  const withOwnTotals = `
    SELECT ${tenant} AS tenant_id, ${columns}, first_value(${parent}) OVER account AS parent_code,
      sum(amount + coalesce(previous.running_total, 0)) OVER account AS running_total
    FROM ${given} LEFT JOIN LATERAL (${previous}) AS previous ON true WINDOW account AS (${inOrder('account_code')})`;
  const numbered = `
    SELECT *, row_number() OVER (${inOrder('parent_code')}) = 1 AND parent_code IS NOT NULL AS is_first_of_parent
    FROM (${withOwnTotals}) AS given`;
  const parentsPrevious = `SELECT parent_running_total FROM ${lastEntry('parent_code', 'given.parent_code', 'given.currency', tenant)}`;
  return `
    INSERT INTO ledger_entries (tenant_id, ${columns}, running_total, stretch, parent_code, parent_running_total)
    SELECT ${tenant}, ${columns}, running_total, ${stretchOf('transaction_sequence')}, parent_code,
      sum(amount + coalesce(CASE WHEN is_first_of_parent THEN (${parentsPrevious}) END, 0))
        FILTER (WHERE parent_code IS NOT NULL) OVER (${inOrder('parent_code')})
    FROM (${numbered}) AS given ORDER BY 1, transaction_sequence, line`;
}
