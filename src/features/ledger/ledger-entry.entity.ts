import { Column, Entity, PrimaryColumn } from 'typeorm';
import { equalsInOrder } from '../../platform/database/planner';
import type { Currency } from '../../platform/values/currency';
import type { Day } from '../../platform/values/dates';
import { bodyOf } from '../../platform/values/ids';

/** Amounts are minor units: debits positive, credits negative. */
@Entity('ledger_entries')
export class LedgerEntry {
  @PrimaryColumn('text') tenantId!: string;
  @PrimaryColumn('bigint') transactionSequence!: bigint;
  @PrimaryColumn('integer') line!: number;
  @Column('text') accountCode!: string;
  @Column('text') currency!: Currency;
  @Column('bigint') amount!: bigint;
  @Column('date') effectiveOn!: Day;
  /** The account's entries in this currency up to this one, in posting order. Digits, since a sum can outgrow 64 bits. */
  @Column('numeric') runningTotal!: string;
  /** On an entry of a sub-account: its parent, and the running total of all that parent's sub-accounts. */
  @Column('text', { nullable: true }) parentCode!: string | null;
  @Column('numeric', { nullable: true }) parentRunningTotal!: string | null;
}

export function entryId(entry: Pick<LedgerEntry, 'tenantId' | 'transactionSequence' | 'line'>): string {
  return `ent_${bodyOf(entry.tenantId)}_${entry.transactionSequence}_${entry.line}`;
}

/** The transaction that an entry's id names, if it has the form of one. */
export function sequenceIn(id: string): bigint | undefined {
  const [, digits] = /^ent_\w+_(\d{1,18})_\d+$/.exec(id) ?? [];
  return digits === undefined ? undefined : BigInt(digits);
}

/**
 * SQL for an entry's `stretch`, which stands for its transaction in the index by date. Nearby transactions share one,
 * so PostgreSQL stores the key once for many entries. Stored rows depend on the divisor.
 */
export function stretchOf(sequence: string): string {
  return `${sequence} / 32`;
}

/** Entries name their own account in the first column, and its parent in the second. Both have the same indexes. */
export const ACCOUNT_COLUMNS = ['account_code', 'parent_code'] as const;
export type AccountColumn = (typeof ACCOUNT_COLUMNS)[number];

/** SQL for the account of the top level under which reports show an entry. No index has it. */
export const TOP_LEVEL_CODE = 'coalesce(parent_code, account_code)';

/** What follows FROM in a query for the last entry of an account or a parent. The other three arguments are SQL. */
export function lastEntry(column: AccountColumn, code: string, currency: string, tenant: string): string {
  return `ledger_entries WHERE ${equalsInOrder(column, code)} AND currency = ${currency} AND tenant_id = ${tenant}
    ORDER BY ${column} DESC, transaction_sequence DESC, line DESC LIMIT 1`;
}

/** Always true, but only a query that says so can use the index by date. Any other would take it and sort an account. */
export const BY_DATE = 'stretch >= 0';
