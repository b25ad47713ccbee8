import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Role } from '../../platform/access/principal';

export type UserStatus = 'INVITED' | 'ACTIVE' | 'REMOVED';

/** A person in one tenant. The same address in another tenant is another user. */
@Entity('users')
export class User {
  static readonly idPrefix = 'usr';

  @PrimaryColumn('text') tenantId!: string;
  @PrimaryColumn('text') id!: string;
  /** As `emailIn` gives it. */
  @Column('text') email!: string;
  @Column('text', { nullable: true }) name!: string | null;
  @Column('text') role!: Role;
  @Column('text') status!: UserStatus;
  /** An active user without one signs in through the operator's provider. */
  @Column('text', { nullable: true }) passwordHash!: string | null;
  @Column('boolean') hasCodes!: boolean;
  @Column('timestamptz', { nullable: true }) invitationExpiresAt!: Date | null;
  @Column('timestamptz', { nullable: true }) lastSignedInAt!: Date | null;
  /** Of their last sign-in, as `networkOf` gives it. */
  @Column('text', { nullable: true }) lastNetwork!: string | null;
  @Column('timestamptz') createdAt!: Date;
}
