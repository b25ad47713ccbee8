// What open holds would take from accounts. PostgreSQL keeps a total for each account and currency, which counts a hold
// until its expiry is stored. So only holds that have lapsed since are read, and a worker leaves few of those.
import type { PairedStatement } from '../../platform/database/paired';
import type { Transaction } from '../../platform/database/transaction';
import { pluck } from '../../platform/values/collections';
import type { Currency } from '../../platform/values/currency';

export interface AccountCurrency {
  accountCode: string;
  currency: Currency;
}

export function pairKey({ accountCode, currency }: AccountCurrency): string {
  return `${currency} ${accountCode}`;
}

/** SQL for the stored total of the account and currency in the row `given`. */
export function heldTotal(tenant: string): string {
  return `coalesce((SELECT amount FROM held_totals WHERE ${isGiven(tenant)}), 0)`;
}

/** What is held of each account in its currency at a moment, in order. */
export async function heldAt(
  transaction: Transaction,
  pairs: readonly (AccountCurrency & { now: Date })[],
): Promise<bigint[]> {
  const columns = [...pairColumns(pairs), { name: 'now', type: 'timestamptz', values: pluck(pairs, 'now') }];
  const rows = await transaction.paired<AccountCurrency & { amount: string }>({ columns, sql: heldSql });
  const amounts = new Map(rows.map((row) => [pairKey(row), row.amount]));
  return pairs.map((pair) => BigInt(amounts.get(pairKey(pair)) ?? 0));
}

export function pairColumns(pairs: readonly AccountCurrency[]): PairedStatement['columns'] {
  return [
    { name: 'code', type: 'text', values: pluck(pairs, 'accountCode') },
    { name: 'currency', type: 'text', values: pluck(pairs, 'currency') },
  ];
}

function heldSql(given: string, tenant: string): string {
  const lapsed = `
    SELECT coalesce(sum(amount), 0) FROM hold_shares
    WHERE ${isGiven(tenant)} AND status = 'OPEN' AND amount > 0 AND expires_at <= given.now`;
  return `
    SELECT ${tenant} AS "tenantId", code AS "accountCode", currency, ${heldTotal(tenant)} - (${lapsed}) AS amount
    FROM ${given}`;
}

function isGiven(tenant: string): string {
  return `account_code = given.code AND currency = given.currency AND tenant_id = ${tenant}`;
}
