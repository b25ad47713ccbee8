import { Column, Entity, PrimaryColumn } from 'typeorm';

/** Makes whoever opens it the tenant's first admin. A tenant has one for each start that printed one. */
@Entity('set_up_links')
export class SetUpLink {
  @PrimaryColumn('text') tenantId!: string;
  @PrimaryColumn('bytea') secretHash!: Buffer;
  @Column('timestamptz') expiresAt!: Date;
}
