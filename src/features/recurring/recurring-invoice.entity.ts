import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Currency } from '../../platform/values/currency';
import type { Day } from '../../platform/values/dates';
import type { BillingInterval, BillingTiming, Calendar } from './calendar';

export type RecurringInvoiceStatus = 'ACTIVE' | 'PAUSED' | 'ENDED';

/** A schedule: a template for invoices, and a calendar for issuing them. */
@Entity('recurring_invoices')
export class RecurringInvoice implements Calendar {
  static readonly idPrefix = 'rec';

  @PrimaryColumn('text') tenantId!: string;
  @PrimaryColumn('text') id!: string;
  @Column('text') customerId!: string;
  @Column('text', { nullable: true }) externalId!: string | null;
  @Column('text') status!: RecurringInvoiceStatus;
  @Column('timestamptz') createdAt!: Date;

  @Column('text') interval!: BillingInterval;
  @Column('integer') every!: number;
  @Column('text') timing!: BillingTiming;
  @Column('date') startsOn!: Day;
  @Column('date', { nullable: true }) endsOn!: Day | null;
  @Column('date') countedFrom!: Day;
  @Column('integer') nextIndex!: number;
  /** The next period's billing day. Null unless it is ACTIVE. */
  @Column('date', { nullable: true }) nextOn!: Day | null;
  /** How many periods have a row. */
  @Column('integer') periodCount!: number;

  @Column('text') templateId!: string;
  /** These two follow from the template, so that adding them up need not read it. */
  @Column('text') currency!: Currency;
  @Column('bigint') monthlyRevenue!: bigint;
}
