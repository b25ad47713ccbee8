import { Column, Entity, PrimaryColumn } from 'typeorm';

/** What checks a user's codes. It counts only once they have confirmed it, and `User.hasCodes` is true. */
@Entity('enrolments')
export class Enrolment {
  @PrimaryColumn('text') tenantId!: string;
  @PrimaryColumn('text') userId!: string;
  /** As `Keyring.seal` gave it. */
  @Column('text') secret!: string;
  /** The 30-second step of the last code used. That code and earlier ones are spent. */
  @Column('integer') lastStep!: number;
  /** Of the recovery codes that are left. */
  @Column('jsonb') recoveryHashes!: string[];
}
