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
  /** Set on a sub-account. */
  @Column('text', { nullable: true }) parentCode!: string | null;
  /** Archived ones included. With any, the account is a parent, and takes no entries of its own. */
  @Column('integer') subAccountCount!: number;
  /** A parent's is copied to each of its sub-accounts. It never changes. */
  @Column('boolean') noOverdraft!: boolean;
  @Column('text', { nullable: true }) metadataId!: string | null;
  @Column('timestamptz', { nullable: true }) archivedAt!: Date | null;
}
