import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Decimal } from '../../../platform/values/decimal';

export type LineDirection = 'IN' | 'OUT';

/** Names the ledger account for recurring lines. A line must meet every condition that is set. */
@Entity('bank_rules')
export class BankRule {
  static readonly idPrefix = 'bkr';

  @PrimaryColumn('text') tenantId!: string;
  @PrimaryColumn('text') id!: string;
  @Column('text') name!: string;
  @Column('text', { nullable: true }) bankAccountId!: string | null;
  @Column('text') direction!: LineDirection;
  @Column('text', { nullable: true }) text!: string | null;
  /** Part of a name, or a whole account number. */
  @Column('text', { nullable: true }) counterparty!: string | null;
  /** Major units of the line's currency, without a sign. */
  @Column('numeric', { nullable: true }) minimum!: Decimal | null;
  @Column('numeric', { nullable: true }) maximum!: Decimal | null;
  @Column('text') accountCode!: string;
  /** Otherwise it only suggests. */
  @Column('boolean') isAutomatic!: boolean;
  @Column('timestamptz', { nullable: true }) deletedAt!: Date | null;
}
