import { Column, Entity, PrimaryColumn } from 'typeorm';

export type AccountType = 'ASSET' | 'LIABILITY' | 'EQUITY' | 'REVENUE' | 'EXPENSE';

@Entity('accounts')
export class Account {
  static readonly idPrefix = 'acc';

  @PrimaryColumn('text') tenantId!: string;
  @PrimaryColumn('text') code!: string;
  @Column('text') id!: string;
  @Column('text') name!: string;
  @Column('text') type!: AccountType;
  /** In the firm's own chart. Several accounts may stand for one of those. */
  @Column('text', { nullable: true }) number!: string | null;
  /** What the server uses a standard account for. Its code can differ from tenant to tenant. */
  @Column('text', { nullable: true }) role!: string | null;
}
