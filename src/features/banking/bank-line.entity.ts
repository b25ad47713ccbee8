import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Currency } from '../../platform/values/currency';
import type { Day } from '../../platform/values/dates';
import type { BatchItem, StatementFormat } from './statements/statement';

export type BankLineStatus = 'UNMATCHED' | 'MATCHED' | 'IGNORED' | 'WITHDRAWN';

/** The line `item` moved the bank's balance: it is no copy of another, and its import stands. */
export const IS_BANKS_MONEY = "item.status <> 'WITHDRAWN' AND item.duplicate_of_id IS NULL";

/** A `BatchItem` as JSON, which has no bigint. */
type StoredItem = Omit<BatchItem, 'amount' | 'charges' | 'instructed'> & {
  amount: string;
  charges: string | null;
  instructed: { amount: string; currency: Currency } | null;
};

/** The bank's fact, as `StatementLine` describes it. Ids rise in the order of commits, and by day within an import. */
@Entity('bank_lines')
export class BankLine {
  static readonly idPrefix = 'bkl';

  @PrimaryColumn('text') tenantId!: string;
  @PrimaryColumn('text') id!: string;
  @Column('text') bankAccountId!: string;
  @Column('text') importId!: string;
  @Column('text') format!: StatementFormat;
  @Column('date') bookedOn!: Day;
  @Column('date', { nullable: true }) valueOn!: Day | null;
  /** Negative for money out. */
  @Column('bigint') amount!: bigint;
  @Column('text') currency!: Currency;
  @Column('text') text!: string;
  @Column('text', { nullable: true }) counterparty!: string | null;
  @Column('text', { nullable: true }) counterpartyAccount!: string | null;
  @Column('text', { nullable: true }) bankReference!: string | null;
  @Column('text', { nullable: true }) endToEndId!: string | null;
  @Column('boolean') isReturn!: boolean;
  @Column('bigint', { nullable: true }) charges!: bigint | null;
  @Column('bigint', { nullable: true }) instructedAmount!: bigint | null;
  @Column('text', { nullable: true }) instructedCurrency!: Currency | null;
  /** Read them with `itemsOf`. */
  @Column('jsonb', { nullable: true }) items!: StoredItem[] | null;
  @Column('text') contentHash!: string;
  /** Which of its day's lines with this content it is, from 1. */
  @Column('integer') occurrence!: number;

  // Only these ever change.
  @Column('text') status!: BankLineStatus;
  /** Whether a certain match has been looked for. */
  @Column('boolean') isExamined!: boolean;
  /** Someone has undone a match of it, so it is never booked unasked again. */
  @Column('boolean') wasUndone!: boolean;
  /** It would be a certain match, but may be this payment. It is examined again once another line is matched to that. */
  @Column('text', { nullable: true }) waitsForPaymentId!: string | null;
  /** While it is UNMATCHED, it may be a copy of this line. Once it is IGNORED, someone has said that it is. */
  @Column('text', { nullable: true }) duplicateOfId!: string | null;
}

export function itemsOf({ items }: Pick<BankLine, 'items'>): BatchItem[] {
  return (items ?? []).map(({ amount, charges, instructed, ...item }) => ({
    ...item,
    amount: BigInt(amount),
    charges: charges === null ? null : BigInt(charges),
    instructed: instructed && { ...instructed, amount: BigInt(instructed.amount) },
  }));
}

export function toStoredItems(items: readonly BatchItem[]): StoredItem[] | null {
  if (items.length === 0) return null;
  return items.map(({ amount, charges, instructed, ...item }) => ({
    ...item,
    amount: String(amount),
    charges: charges === null ? null : String(charges),
    instructed: instructed && { ...instructed, amount: String(instructed.amount) },
  }));
}
