import { Column, Entity, PrimaryColumn } from 'typeorm';

export type DeliveryStatus = 'PENDING' | 'DELIVERED' | 'DEAD_LETTER';

/** One event on its way to one endpoint. */
@Entity('webhook_deliveries')
export class WebhookDelivery {
  static readonly idPrefix = 'whd';

  @PrimaryColumn('text') tenantId!: string;
  @PrimaryColumn('text') id!: string;
  @Column('text') endpointId!: string;
  @Column('bigint') eventSequence!: bigint;
  @Column('text') status!: DeliveryStatus;
  @Column('integer') attemptCount!: number;
  /** Its place in the retry schedule, which a replay starts again. */
  @Column('integer') failureCount!: number;
  @Column('timestamptz', { nullable: true }) nextAttemptAt!: Date | null;
  /** Until then, the worker that claimed it has it to itself. */
  @Column('timestamptz', { nullable: true }) leasedUntil!: Date | null;
  @Column('text', { nullable: true }) lastError!: string | null;
  /** Its event is about a customer who has been erased, so no reply to it is stored. */
  @Column('boolean') isErased!: boolean;
  @Column('timestamptz') createdAt!: Date;
}
