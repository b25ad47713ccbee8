import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A draft that was this customer's before it became another's. Its earlier events are still about them. */
@Entity('moved_drafts')
export class MovedDraft {
  @PrimaryColumn('text') tenantId!: string;
  @PrimaryColumn('text') customerId!: string;
  @PrimaryColumn('bigint') eventSequence!: bigint;
  @Column('text') invoiceId!: string;
}
