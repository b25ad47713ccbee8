import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Identifiers } from './subject';

/** One customer's erasure, and how far it has come. PostgreSQL allows its changes only until it is completed. */
@Entity('erasures')
export class Erasure {
  @PrimaryColumn('text') tenantId!: string;
  @PrimaryColumn('text') customerId!: string;
  /** That of `customer.erased`. */
  @Column('bigint') eventSequence!: bigint;
  /** Kept from the first step until the last. */
  @Column('jsonb', { nullable: true }) identifiers!: Identifiers | null;
  /** The name of the holding that it has reached, and the last record of it that is done. */
  @Column('text') holding!: string;
  @Column('text') lastId!: string;
  @Column('timestamptz', { nullable: true }) completedAt!: Date | null;
}
