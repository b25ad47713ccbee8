import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Currency } from '../values/currency';
import type { EventType } from './event-types';

/** A record as it stood at an event. Its money is kept short, as minor units, and spelled out when read. */
export type Snapshot = { id: string; [field: string]: unknown } & (
  { currency: Currency; amounts: Record<string, string> } | { amounts?: undefined }
);

/** One line of the tenant's audit trail, which is also the outbox for webhooks, email and subscriptions. */
@Entity('events')
export class Event {
  static readonly idPrefix = 'evt';

  @PrimaryColumn('text') tenantId!: string;
  @PrimaryColumn('bigint') sequence!: bigint;
  @Column('text') type!: EventType;
  @Column('text') subjectId!: string;
  @Column('text') actor!: string;
  @Column('timestamptz') occurredAt!: Date;
  @Column('json') snapshot!: Snapshot;
}
