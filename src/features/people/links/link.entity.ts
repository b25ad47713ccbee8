import { Column, Entity, PrimaryColumn } from 'typeorm';

export type LinkKind = 'INVITATION' | 'RESET';

/** A way in that works once. Using one deletes all of its user's. */
@Entity('user_links')
export class UserLink {
  static readonly idPrefix = 'lnk';

  @PrimaryColumn('text') tenantId!: string;
  @PrimaryColumn('text') id!: string;
  @Column('text') userId!: string;
  @Column('text') kind!: LinkKind;
  /** One that is emailed gets its secret only as it is sent, so that no secret waits in the database. */
  @Column('bytea', { nullable: true }) secretHash!: Buffer | null;
  /** The actor who made it and saw its secret. Null if it is emailed. */
  @Column('text', { nullable: true }) shownTo!: string | null;
  @Column('timestamptz') expiresAt!: Date;
  /** Set until it has been emailed, or given up. */
  @Column('timestamptz', { nullable: true }) emailDueAt!: Date | null;
  @Column('integer') attemptCount!: number;
}
