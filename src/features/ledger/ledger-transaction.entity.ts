import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { LookUps } from '../../platform/database/entity';
import type { Day } from '../../platform/values/dates';
import type { JsonObject } from '../../platform/values/json';
import { LOOKED_UP, metadataLookUp } from '../../platform/writer/metadata.entity';

@Entity('ledger_transactions')
export class LedgerTransaction {
  static readonly idPrefix = 'txn';
  static readonly lookUps: LookUps = {
    external_id: (tenant) =>
      `SELECT external_id FROM transaction_external_ids WHERE tenant_id = ${tenant} AND transaction_id = stored.id`,
    // It has only one version, which takes the transaction's id.
    ...metadataLookUp('stored.id'),
  };

  @PrimaryColumn('text') tenantId!: string;
  @PrimaryColumn('bigint') sequence!: bigint;
  @Column('text') id!: string;
  /** Built from what happened, never from a caller's text, so that a new caller's key cannot post it twice. */
  @Column('text') idempotencyKey!: string;
  @Column('text') description!: string;
  @Column('date') effectiveOn!: Day;
  @Column('timestamptz') recordedAt!: Date;
  @Column('integer') entryCount!: number;
  @Column('text', { nullable: true }) reversesId!: string | null;
  @Column('bytea') hash!: Buffer;
  @Column('text', LOOKED_UP) externalId?: string | null;
  @Column('jsonb', LOOKED_UP) metadata?: JsonObject | null;
  /** Set on rows of storage format 1, whose ids and cursors carry no stamp. */
  @Column({ type: 'boolean', nullable: true, insert: false }) isUnstamped?: true | null;
}
