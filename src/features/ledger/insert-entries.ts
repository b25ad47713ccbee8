// Writes entries with their running totals. Those are added up in SQL, where reading the previous ones costs no round
// trip under the lock.
import { plannedApart } from '../../platform/database/planner';
import type { Transaction } from '../../platform/database/transaction';
import { pluck } from '../../platform/values/collections';
import { type AccountColumn, lastEntry, type LedgerEntry, stretchOf } from './ledger-entry.entity';

/** `parentCode` is undefined if the operation has not read the account. */
export type NewEntry = Omit<LedgerEntry, 'tenantId' | 'parentCode' | 'runningTotal' | 'parentRunningTotal'> &
  Partial<Pick<LedgerEntry, 'parentCode'>>;

const GIVEN = 'transaction_sequence, line, account_code, currency, amount, effective_on';
const STORED = `tenant_id, ${GIVEN}, stretch, running_total`;

export async function insertEntries(transaction: Transaction, entries: NewEntry[]): Promise<void> {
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
  if (entries.every(({ parentCode }) => parentCode === null)) {
    return transaction.insertSelected({ columns, sql: withoutParents });
  }
  const parents = [
    { name: 'known_parent', type: 'identifier', values: entries.map(({ parentCode }) => parentCode ?? null) },
    { name: 'is_known', type: 'boolean', values: entries.map(({ parentCode }) => parentCode !== undefined) },
  ];
  return transaction.insertSelected({ columns: [...columns, ...parents], sql: withParents });
}

function firstMentions(names: string[]): boolean[] {
  const seen = new Set<string>();
  return names.map((name) => !seen.has(name) && Boolean(seen.add(name)));
}

function withoutParents(given: string, tenant: string): string {
  return `INSERT INTO ledger_entries (${STORED}) SELECT ${stored(tenant)} FROM ${given} ORDER BY 1, transaction_sequence, line`;
}

function withParents(given: string, tenant: string): string {
  const lookedUp = `SELECT parent_code FROM accounts WHERE tenant_id = ${tenant} AND code = given.account_code`;
  const placed = `SELECT *, CASE WHEN is_known THEN known_parent ELSE (${lookedUp}) END AS parent_code FROM ${given}`;
  const numbered = `SELECT *, row_number() OVER ${inOrderOf('parent_code', tenant)} AS place FROM ${plannedApart(placed)} AS given`;
  const parentTotal = runningTotal('parent_code', 'parent_running_total', 'place = 1', tenant);
  return `
    INSERT INTO ledger_entries (${STORED}, parent_code, parent_running_total)
    SELECT ${stored(tenant)}, parent_code, CASE WHEN parent_code IS NOT NULL THEN ${parentTotal} END
    FROM (${numbered}) AS given ORDER BY 1, transaction_sequence, line`;
}

function stored(tenant: string): string {
  const total = runningTotal('account_code', 'running_total', 'is_first_of_account', tenant);
  return `${tenant}, ${GIVEN}, ${stretchOf('transaction_sequence')}, ${total}`;
}

/** The first new entry of each account brings the stored total into the sum. */
function runningTotal(account: AccountColumn, total: string, isFirst: string, tenant: string): string {
  const previous = `SELECT ${total} FROM ${lastEntry(account, `given.${account}`, 'given.currency', tenant)}`;
  return `sum(amount + coalesce(CASE WHEN ${isFirst} THEN (${previous}) END, 0)) OVER ${inOrderOf(account, tenant)}`;
}

function inOrderOf(account: AccountColumn, tenant: string): string {
  return `(PARTITION BY ${tenant}, ${account}, currency ORDER BY transaction_sequence, line ROWS UNBOUNDED PRECEDING)`;
}
