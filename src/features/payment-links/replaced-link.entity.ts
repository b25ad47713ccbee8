import { Column, Entity, PrimaryColumn } from 'typeorm';

/** An invoice that still has its first link has no row, so sending one stores nothing. */
@Entity('replaced_payment_links')
export class ReplacedLink {
  @PrimaryColumn('text') tenantId!: string;
  @PrimaryColumn('text') invoiceId!: string;
  /** Random, not a count: after a restore, a count would give out a replaced link again. */
  @Column('text') edition!: string;
}
