import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Currency } from '../../platform/values/currency';
import type { RememberedLayout } from '../spreadsheets/layout';

/** An account at a bank, in one currency. A ledger account stands for at most one in each currency. */
@Entity('bank_accounts')
export class BankAccount {
  static readonly idPrefix = 'bka';

  @PrimaryColumn('text') tenantId!: string;
  @PrimaryColumn('text') id!: string;
  @Column('text') name!: string;
  @Column('text') accountCode!: string;
  @Column('text') currency!: Currency;
  @Column('text', { nullable: true }) number!: string | null;
  /** How its last CSV file was read. */
  @Column('jsonb', { nullable: true }) csvLayout!: RememberedLayout | null;
  @Column('timestamptz') createdAt!: Date;
  @Column('timestamptz', { nullable: true }) archivedAt!: Date | null;
}
