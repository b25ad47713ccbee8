import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Currency } from '../../platform/values/currency';
import type { Decimal } from '../../platform/values/decimal';
import type { JsonObject } from '../../platform/values/json';
import type { InvoiceLineInput } from '../invoices/api/draft.inputs';

/** What a schedule gives `createInvoice`. A change makes a new one, since a period may still wait with the old. */
@Entity('invoice_templates')
export class InvoiceTemplate {
  static readonly idPrefix = 'tpl';

  @PrimaryColumn('text') tenantId!: string;
  @PrimaryColumn('text') id!: string;
  @Column('text') customerId!: string;
  @Column('text') currency!: Currency;
  @Column('numeric') platformFeePercent!: Decimal;
  @Column('boolean') pricesIncludeTax!: boolean;
  /** With every default filled in, so they always come to `total`. */
  @Column('jsonb') lines!: InvoiceLineInput[];
  @Column('integer') lineCount!: number;
  @Column('bigint') total!: bigint;
  /** The total without its tax. */
  @Column('bigint') net!: bigint;
  /** Where these two are null, each invoice takes the customer's. */
  @Column('integer', { nullable: true }) paymentTermsDays!: number | null;
  @Column('text', { nullable: true }) buyerReference!: string | null;
  @Column('text', { nullable: true }) purchaseOrder!: string | null;
  @Column('text', { nullable: true }) memo!: string | null;
  @Column('jsonb', { nullable: true }) metadata!: JsonObject | null;
  @Column('boolean') send!: boolean;
  @Column('boolean') skipEmail!: boolean;
  @Column('boolean') applyCredit!: boolean;
}
