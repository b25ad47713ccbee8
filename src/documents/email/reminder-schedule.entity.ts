import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Day } from '../../values/dates';

@Entity('reminder_schedules')
export class ReminderSchedule {
  @PrimaryColumn('text') tenantId!: string;
  /** Ascending. Empty while reminders are off. */
  @Column('jsonb') daysOverdue!: number[];
  /** The last day whose reminders have all been queued. */
  @Column('date', { nullable: true }) checkedOn!: Day | null;
}
