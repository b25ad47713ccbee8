import { Column, Entity, PrimaryColumn } from 'typeorm';

/** The caller's own id for a transaction. */
@Entity('transaction_external_ids')
export class TransactionExternalId {
  @PrimaryColumn('text') tenantId!: string;
  @PrimaryColumn('text') transactionId!: string;
  @Column('text') externalId!: string;
}
