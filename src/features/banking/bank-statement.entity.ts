import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Day } from '../../platform/values/dates';

/** The days after `openingOn` through `closingOn`, with the balances that the bank stated for the end of those two. */
@Entity('bank_statements')
export class BankStatement {
  static readonly idPrefix = 'bks';

  @PrimaryColumn('text') tenantId!: string;
  @PrimaryColumn('text') id!: string;
  @Column('text') bankAccountId!: string;
  @Column('text') importId!: string;
  @Column('date') openingOn!: Day;
  @Column('bigint', { nullable: true }) openingBalance!: bigint | null;
  @Column('date') closingOn!: Day;
  @Column('bigint', { nullable: true }) closingBalance!: bigint | null;
  /** Of its lines, new or known. */
  @Column('bigint') total!: bigint;
  @Column('boolean') isWithdrawn!: boolean;
}
