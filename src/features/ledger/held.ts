// What open holds would take from accounts. PostgreSQL keeps a total for each account and currency, which counts a hold
// until its expiry is stored. So only holds that have lapsed since are read, and a worker leaves few of those.
import type { PairedStatement } from '../../platform/database/paired';
import type { Transaction } from '../../platform/database/transaction';
import { pluck } from '../../platform/values/collections';
import type { Currency } from '../../platform/values/currency';

/** An account in one currency. */
export interface Purse {
  accountCode: string;
  currency: Currency;
}

export function nameOf({ accountCode, currency }: Purse): string {
  return `${currency} ${accountCode}`;
}

/** SQL for the stored total of the purse in the row `given`. */
export function heldTotal(tenant: string): string {
  return `coalesce((SELECT amount FROM held_totals WHERE ${isGiven(tenant)}), 0)`;
}

/** What is held of each purse at a moment, in order. */
export async function heldAt(transaction: Transaction, purses: readonly (Purse & { now: Date })[]): Promise<bigint[]> {
  const columns = [...columnsOf(purses), { name: 'now', type: 'timestamptz', values: pluck(purses, 'now') }];
  const rows = await transaction.paired<Purse & { amount: string }>({ columns, sql: heldSql });
  const amounts = new Map(rows.map((row) => [nameOf(row), row.amount]));
  return purses.map((purse) => BigInt(amounts.get(nameOf(purse)) ?? 0));
}

export function columnsOf(purses: readonly Purse[]): PairedStatement['columns'] {
  return [
    { name: 'code', type: 'text', values: pluck(purses, 'accountCode') },
    { name: 'currency', type: 'text', values: pluck(purses, 'currency') },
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
