import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Day } from '../../../platform/values/dates';

/** Stripe's balance at one moment, pending money included. */
export interface Balance {
  at: string;
  /** In Stripe's units, by its name for the currency. */
  amounts: Record<string, string>;
}

/** A reading of Stripe's list that is under way, from the balance's moment back. */
export interface Sweep {
  balance: Balance;
  /** The last balance transaction that was stored. */
  after?: string;
}

@Entity('stripe_payout_settings')
export class PayoutSettings {
  @PrimaryColumn('text') tenantId!: string;
  @Column('date') startsOn!: Day;
  /** When that day began, so that a change of time zone books nothing and takes nothing back. */
  @Column('timestamptz') startsAt!: Date;
  /** How far the event log has been followed. */
  @Column('bigint') eventSequence!: bigint;
  /** Null while fetching is paused. */
  @Column('timestamptz', { nullable: true }) nextFetchAt!: Date | null;
  /** Only the page of the worker that holds it is stored. */
  @Column('text', { nullable: true }) lease!: string | null;
  /** How far back the next sweep reads. */
  @Column('timestamptz') fetchFrom!: Date;
  @Column('jsonb', { nullable: true }) sweep!: Sweep | null;
  /** That of the last whole sweep. */
  @Column('jsonb', { nullable: true }) balance!: Balance | null;
  /** Why the last call failed. */
  @Column('text', { nullable: true }) failure!: string | null;
}
