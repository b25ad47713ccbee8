import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Currency } from '../../platform/values/currency';
import type { JsonObject } from '../../platform/values/json';
import { LOOKED_UP, metadataLookUp } from '../../platform/writer/metadata.entity';
import type { PostingLine } from '../ledger/post';

export const HOLD_STATUSES = ['OPEN', 'CAPTURED', 'RELEASED', 'EXPIRED'] as const;
export type HoldStatus = (typeof HOLD_STATUSES)[number];

/** Funds that are set aside for a transaction to come. It is not a posting, and is in no report. */
@Entity('holds')
export class Hold {
  static readonly idPrefix = 'hld';
  static readonly lookUps = metadataLookUp();

  @PrimaryColumn('text') tenantId!: string;
  @PrimaryColumn('text') id!: string;
  /** As stored, which may be OPEN for a while after it has lapsed. Use `statusAt`. */
  @Column('text') status!: HoldStatus;
  @Column('text') description!: string;
  /** Amounts are digits of minor units: debits positive, credits negative. */
  @Column('jsonb') entries!: { accountCode: string; currency: Currency; amount: string }[];
  @Column('timestamptz') placedAt!: Date;
  @Column('timestamptz', { nullable: true }) expiresAt!: Date | null;
  /** Set together with the event of its end. */
  @Column('timestamptz', { nullable: true }) closedAt!: Date | null;
  @Column('text', { nullable: true }) transactionId!: string | null;
  @Column('text', { nullable: true }) externalId!: string | null;
  @Column('text', { nullable: true }) metadataId!: string | null;
  @Column('jsonb', LOOKED_UP) metadata!: JsonObject | null;
}

export function heldLines({ entries }: Hold): PostingLine[] {
  return entries.map(({ accountCode, currency, amount }) => ({ accountCode, currency, amount: BigInt(amount) }));
}

export function statusAt({ status, expiresAt }: Hold, now: Date): HoldStatus {
  return status === 'OPEN' && expiresAt !== null && expiresAt <= now ? 'EXPIRED' : status;
}

/** `statusAt` for the row `item` of holds or of their shares. `now` is SQL. */
export function statusSql(now: string): string {
  return `CASE WHEN item.status = 'OPEN' AND item.expires_at <= ${now} THEN 'EXPIRED' ELSE item.status END`;
}

/** Null while it is open. */
export function closedAtBy(hold: Hold, now: Date): Date | null {
  return statusAt(hold, now) === 'EXPIRED' ? hold.expiresAt : hold.closedAt;
}
