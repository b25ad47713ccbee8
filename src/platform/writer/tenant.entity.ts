import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Currency } from '../values/currency';
import type { Day } from '../values/dates';
import type { Decimal } from '../values/decimal';
import type { BankDetails } from '../values/party';
import { PartyDetails } from './party-details.entity';

@Entity('tenants')
export class Tenant extends PartyDetails {
  static readonly idPrefix = 'ten';

  @PrimaryColumn('text') id!: string;
  @Column('text') name!: string;
  @Column('text') currency!: Currency;
  @Column('text') timeZone!: string;
  @Column('text', { nullable: true }) address!: string | null;
  @Column('text', { nullable: true }) taxId!: string | null;
  @Column('text', { nullable: true }) email!: string | null;
  @Column('text', { nullable: true }) contactName!: string | null;
  @Column('text', { nullable: true }) phone!: string | null;
  @Column('jsonb', { nullable: true }) bankDetails!: BankDetails | null;
  @Column('text', { nullable: true }) paymentInstructions!: string | null;
  @Column('text') invoicePrefix!: string;
  @Column('numeric') defaultFeePercent!: Decimal;
  @Column('numeric') defaultTaxPercent!: Decimal;
  @Column('integer') defaultPaymentTermsDays!: number;
  @Column('integer') yearStartMonth!: number;
  @Column('date', { nullable: true }) closedThrough!: Day | null;
  /** Set by the first match of a bank line. Until then, no payment needs checking against the bank's. */
  @Column('boolean') hasBankMatches!: boolean;
  /** Every person must give a one-time code to sign in. */
  @Column('boolean') requiresCodes!: boolean;
  @Column('integer') requestsPerMinute!: number;
  @Column('timestamptz') createdAt!: Date;
}
