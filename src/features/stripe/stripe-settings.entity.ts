import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('stripe_settings')
export class StripeSettings {
  @PrimaryColumn('text') tenantId!: string;
  @Column('text') signingSecret!: string;
  @Column('boolean') livemode!: boolean;
  @Column('timestamptz') configuredAt!: Date;
  /** Always encrypted, and of the mode above. */
  @Column('text', { nullable: true }) apiKey!: string | null;
  /** Since when Stripe has not known the key. */
  @Column('timestamptz', { nullable: true }) apiKeyRefusedAt!: Date | null;
}
