import { Column, Entity } from 'typeorm';
import type { Day } from '../../platform/values/dates';
import type { Decimal } from '../../platform/values/decimal';
import type { JsonObject } from '../../platform/values/json';
import { LOOKED_UP, metadataLookUp } from '../../platform/writer/metadata.entity';
import type { ConvertedTax } from './converted-tax';
import { InvoiceSummary } from './invoice-summary.entity';
import type { Party } from './party';
import type { AccountNets } from './revenue-accounts';
import type { TaxAtRate } from './tax-categories';

/** Both days are included. */
export interface ServicePeriod {
  from: Day;
  through: Day;
}

/** Amounts are minor units of the invoice's currency. */
@Entity('invoices')
export class Invoice extends InvoiceSummary {
  static readonly idPrefix = 'inv';
  static readonly secondTable = {
    entity: InvoiceSummary,
    copied: ['customerId', 'currency', 'total', 'issuedOn', 'dueOn'],
  };
  static readonly lookUps = metadataLookUp();

  @Column('text', { nullable: true }) externalId!: string | null;
  @Column('numeric') platformFeePercent!: Decimal;
  /** Even then, `subtotal` and `platformFee` are without tax. */
  @Column('boolean') pricesIncludeTax!: boolean;
  @Column('bigint') subtotal!: bigint;
  @Column('bigint') platformFee!: bigint;
  @Column('bigint') tax!: bigint;
  @Column('jsonb') taxes!: TaxAtRate[];
  /** From its lines, so that sending need not read them. */
  @Column('jsonb', { nullable: true }) accountNets!: AccountNets | null;
  /** On an imported invoice, the rate of the tax in its total, if it came with one. */
  @Column('numeric', { nullable: true }) includedTaxPercent!: Decimal | null;
  /** Null if `dueOn` was given. Otherwise a draft's due date moves: see `dueOnIfSent`. */
  @Column('integer', { nullable: true }) paymentTermsDays!: number | null;
  @Column('text', { nullable: true }) buyerReference!: string | null;
  @Column('text', { nullable: true }) purchaseOrder!: string | null;
  @Column('jsonb', { nullable: true }) servicePeriod!: ServicePeriod | null;
  @Column('text', { nullable: true }) memo!: string | null;
  @Column('text', { nullable: true }) metadataId!: string | null;
  @Column('jsonb', LOOKED_UP) metadata!: JsonObject | null;
  @Column('timestamptz') createdAt!: Date;

  @Column('text', { nullable: true }) number!: string | null;
  /** Null on an imported invoice, which has a number from elsewhere. */
  @Column('bigint', { nullable: true }) seriesNumber!: bigint | null;
  @Column('jsonb', { nullable: true }) seller!: Party | null;
  @Column('jsonb', { nullable: true }) buyer!: Party | null;
  /** Null if its tax was posted in its own currency, or not at all. */
  @Column('jsonb', { nullable: true }) convertedTax!: ConvertedTax | null;
}

/** Another system issued it, so it has a number and no place in the series. */
export function isImported({ number, seriesNumber }: Pick<Invoice, 'number' | 'seriesNumber'>): boolean {
  return number !== null && seriesNumber === null;
}
