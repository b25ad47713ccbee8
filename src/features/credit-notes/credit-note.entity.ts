import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Currency } from '../../platform/values/currency';
import type { Day } from '../../platform/values/dates';
import type { Decimal } from '../../platform/values/decimal';
import type { ConvertedTax } from '../invoices/converted-tax';
import type { TaxAtRate } from '../invoices/tax-categories';

export interface CreditedLine {
  invoiceLineId: string;
  /** Minor units, as digits. */
  net: string;
  /** Only where the invoice's prices include tax. */
  gross?: string;
}

@Entity('credit_notes')
export class CreditNote {
  static readonly idPrefix = 'crn';

  @PrimaryColumn('text') tenantId!: string;
  @PrimaryColumn('text') id!: string;
  @Column('text') invoiceId!: string;
  @Column('text') customerId!: string;
  @Column('text') number!: string;
  @Column('bigint') seriesNumber!: bigint;
  @Column('date') issuedOn!: Day;
  @Column('text', { nullable: true }) reason!: string | null;
  @Column('text') currency!: Currency;
  @Column('bigint') subtotal!: bigint;
  @Column('bigint') platformFee!: bigint;
  @Column('bigint') tax!: bigint;
  @Column('bigint') total!: bigint;
  @Column('jsonb') lines!: CreditedLine[];
  @Column('jsonb') taxes!: TaxAtRate[];
  /** Null if its invoice's is. */
  @Column('jsonb', { nullable: true }) convertedTax!: ConvertedTax | null;
  /** The rate that the caller named, for an imported invoice that came without one. */
  @Column('numeric', { nullable: true }) givenTaxPercent!: Decimal | null;
}
