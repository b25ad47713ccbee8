import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Day } from '../../../platform/values/dates';

/** A tenant's daily fetch of rates, and how the last one went. */
@Entity('exchange_rate_feeds')
export class RateFeed {
  @PrimaryColumn('text') tenantId!: string;
  /** Null while it is turned off. */
  @Column('timestamptz', { nullable: true }) nextFetchAt!: Date | null;
  @Column('jsonb', { nullable: true }) lastFetch!: Fetch | null;
}

export interface Fetch {
  /** In RFC 3339 form. */
  at: string;
  /** Either this, or the rest. */
  error?: string;
  changed?: number;
  /** The last day in the file. */
  latestOn?: Day;
}
