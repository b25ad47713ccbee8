import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Currency } from '../../platform/values/currency';
import type { HoldStatus } from './hold.entity';

/**
 * What a hold takes from an account that it names, or from the parent of one. PostgreSQL keeps its status the hold's,
 * and adds the open ones up in `held_totals`.
 */
@Entity('hold_shares')
export class HoldShare {
  @PrimaryColumn('text') tenantId!: string;
  @PrimaryColumn('text') holdId!: string;
  @PrimaryColumn('text') accountCode!: string;
  @PrimaryColumn('text') currency!: Currency;
  /** Zero where the hold only gives. Digits, since a sum can outgrow 64 bits. */
  @Column('numeric') amount!: string;
  @Column('text') status!: HoldStatus;
  @Column('timestamptz', { nullable: true }) expiresAt!: Date | null;
  /** True for one of the account's currencies, so that a list meets each hold once. */
  @Column('boolean') isFirstOfAccount!: boolean;
}
