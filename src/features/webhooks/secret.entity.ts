import { Column, Entity, PrimaryColumn } from 'typeorm';

/** A row of its own, so that a stored outcome can name the secret without holding it. */
@Entity('webhook_secrets')
export class WebhookSecret {
  static readonly idPrefix = 'whs';

  @PrimaryColumn('text') tenantId!: string;
  @PrimaryColumn('text') id!: string;
  @Column('text') endpointId!: string;
  /** As `Keyring.seal` gave it. */
  @Column('text') secret!: string;
  /** Null until a rotation replaces it. */
  @Column('timestamptz', { nullable: true }) expiresAt!: Date | null;
}
