import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Currency } from '../../platform/values/currency';
import type { Day } from '../../platform/values/dates';
import type { Decimal } from '../../platform/values/decimal';

export type RateSource = 'MANUAL' | 'ECB';

@Entity('exchange_rates')
export class ExchangeRate {
  @PrimaryColumn('text') tenantId!: string;
  @PrimaryColumn('text') currency!: Currency;
  @PrimaryColumn('date', { name: 'effective_on' }) on!: Day;
  /** How much of `currency` one unit of the tenant's currency buys. */
  @Column('numeric') rate!: Decimal;
  @Column('text') source!: RateSource;
}

export type DatedRate = Pick<ExchangeRate, 'currency' | 'on' | 'rate'>;
