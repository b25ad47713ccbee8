import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Day } from '../../platform/values/dates';

/** Lists a transaction that is a closing entry, or the reversal of one. */
@Entity('closing_entries')
export class ClosingEntry {
  @PrimaryColumn('text') tenantId!: string;
  @PrimaryColumn('bigint') transactionSequence!: bigint;
  @Column('date') effectiveOn!: Day;
  /** The closing entry's own day, which a reversal repeats. */
  @Column('date') closesOn!: Day;
}
