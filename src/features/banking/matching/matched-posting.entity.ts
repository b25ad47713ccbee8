import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Day } from '../../../platform/values/dates';

/** A payment, the conversion of one that was there, a refund, the reversal of a payment that came back, or a journal entry. */
export type Booking = 'PAYMENT' | 'CONVERSION' | 'REFUND' | 'RETURN' | 'ENTRY';

/** An entry on a bank's ledger account that a line accounts for. It has the entry's key. */
@Entity('matched_postings')
export class MatchedPosting {
  @PrimaryColumn('text') tenantId!: string;
  @PrimaryColumn('bigint') transactionSequence!: bigint;
  @PrimaryColumn('integer') line!: number;
  @Column('text') bankLineId!: string;
  @Column('date') effectiveOn!: Day;
  /** What the match booked. Null if the posting was in the books already. */
  @Column('text', { nullable: true }) booking!: Booking | null;
  /** What was booked, or else the payment whose arrival this is. */
  @Column('text', { nullable: true }) recordId!: string | null;

  // Set for the arrival of a payment, and copied here so that `payments` needs no further index.
  @Column('text', { nullable: true }) customerId!: string | null;
  @Column('bigint', { nullable: true }) paymentAmount!: bigint | null;
  @Column('text', { nullable: true }) payerAccount!: string | null;
}

/** SQL: a line accounts for the entry with this alias. The tenant is $1. */
export function isMatched(entry: string): string {
  return `(SELECT true FROM matched_postings AS matched WHERE matched.tenant_id = $1
    AND matched.transaction_sequence = ${entry}.transaction_sequence AND matched.line = ${entry}.line) IS NOT NULL`;
}
