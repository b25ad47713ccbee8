import { Column, Entity, PrimaryColumn } from 'typeorm';

/** How much of a tenant's event log its actors' spans cover. */
@Entity('actor_span_cursors')
export class ActorSpanCursor {
  @PrimaryColumn('text') tenantId!: string;
  @Column('bigint') eventSequence!: bigint;
}
