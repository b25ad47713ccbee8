import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Day } from '../../platform/values/dates';
import type { UserErrorCode } from '../../platform/values/refusal';
import type { PlannedPeriod } from './calendar';

export type RecurringPeriodStatus = 'DUE' | 'FAILED' | 'ISSUED' | 'SKIPPED';

/** A period whose billing day found its schedule active. It is owed an invoice, whatever becomes of the schedule. */
@Entity('recurring_periods')
export class RecurringPeriod implements PlannedPeriod {
  static readonly idPrefix = 'per';

  @PrimaryColumn('text') tenantId!: string;
  @PrimaryColumn('text') id!: string;
  @Column('text') recurringInvoiceId!: string;
  @Column('text') customerId!: string;
  /** The schedule's on the billing day. */
  @Column('text') templateId!: string;
  @Column('date') startsOn!: Day;
  @Column('date') endsOn!: Day;
  @Column('date') billingDay!: Day;
  @Column('text') status!: RecurringPeriodStatus;
  @Column('text', { nullable: true }) invoiceId!: string | null;
  /** Null once it is ISSUED or SKIPPED, after which PostgreSQL lets nothing change. */
  @Column('timestamptz', { nullable: true }) nextAttemptAt!: Date | null;
  @Column('integer') failureCount!: number;
  @Column('text', { nullable: true }) failureCode!: UserErrorCode | null;
  @Column('text', { nullable: true }) failureReason!: string | null;
}
