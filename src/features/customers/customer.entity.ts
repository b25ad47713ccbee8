import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Currency } from '../../platform/values/currency';
import type { JsonObject } from '../../platform/values/json';
import type { TaxCategory } from '../../platform/values/tax-category';
import { LOOKED_UP, metadataLookUp } from '../../platform/writer/metadata.entity';
import { PARTY_DETAILS, PartyDetails } from '../../platform/writer/party-details.entity';
import type { EInvoiceFormat } from './e-invoice-format';

/** The optional fields that shape a customer's invoices. */
export const BILLING_DETAILS = [
  ...PARTY_DETAILS,
  'currency',
  'taxCategory',
  'paymentTermsDays',
  'buyerReference',
  'eInvoiceFormat',
] as const;

@Entity('customers')
export class Customer extends PartyDetails {
  static readonly idPrefix = 'cus';
  static readonly lookUps = metadataLookUp();

  @PrimaryColumn('text') tenantId!: string;
  @PrimaryColumn('text') id!: string;
  @Column('text') name!: string;
  @Column('text', { nullable: true }) email!: string | null;
  @Column('jsonb') additionalEmails!: string[];
  @Column('text', { nullable: true }) address!: string | null;
  @Column('text', { nullable: true }) taxId!: string | null;
  @Column('text', { nullable: true }) externalId!: string | null;
  @Column('text', { nullable: true }) currency!: Currency | null;
  @Column('text', { nullable: true }) taxCategory!: TaxCategory | null;
  @Column('integer', { nullable: true }) paymentTermsDays!: number | null;
  @Column('text', { nullable: true }) buyerReference!: string | null;
  @Column('text', { nullable: true }) eInvoiceFormat!: EInvoiceFormat | null;
  @Column('text', { nullable: true }) metadataId!: string | null;
  @Column('jsonb', LOOKED_UP) metadata!: JsonObject | null;
  @Column('timestamptz') createdAt!: Date;
  @Column('timestamptz', { nullable: true }) archivedAt!: Date | null;
  /** An erased customer is archived too. */
  @Column('timestamptz', { nullable: true }) erasedAt!: Date | null;
}
