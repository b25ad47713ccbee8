import { Column, Entity, PrimaryColumn } from 'typeorm';
import { HOUR_MS } from '../../../platform/values/dates';

const MAX_IDLE_HOURS = 1;
export const MAX_SESSION_HOURS = 12;

/** One browser's sign-in. Ending it deletes it. */
@Entity('sessions')
export class Session {
  static readonly idPrefix = 'ses';

  @PrimaryColumn('text') tenantId!: string;
  @PrimaryColumn('text') id!: string;
  @Column('text') userId!: string;
  @Column('bytea') secretHash!: Buffer;
  @Column('text') ipAddress!: string;
  @Column('text', { nullable: true }) userAgent!: string | null;
  @Column('timestamptz') createdAt!: Date;
  @Column('timestamptz') lastUsedAt!: Date;
}

export function idleBefore(now: Date): Date {
  return new Date(now.getTime() - MAX_IDLE_HOURS * HOUR_MS);
}

export function isLive({ createdAt, lastUsedAt }: Session, now: Date): boolean {
  return lastUsedAt > idleBefore(now) && now.getTime() - createdAt.getTime() < MAX_SESSION_HOURS * HOUR_MS;
}
