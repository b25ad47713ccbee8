import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Currency } from '../../../platform/values/currency';

export type CheckoutStatus =
  'OPENING' | 'OPEN' | 'CONFIRMING' | 'PAID' | 'FAILED' | 'EXPIRED' | 'REFUSED' | 'ABANDONED';

/** In the order in which they come. A unique index lets an invoice have only one such checkout. */
export const UNDER_WAY: readonly CheckoutStatus[] = ['OPENING', 'OPEN', 'CONFIRMING'];

/** Spelled out, so that PostgreSQL can use that index. */
export const IS_UNDER_WAY = `item.status IN (${UNDER_WAY.map((status) => `'${status}'`).join(', ')})`;

/**
 * One Checkout Session at Stripe. It is stored before Stripe is asked, with all that the request says, so any server
 * can repeat that request exactly. The session's URL is not kept.
 */
@Entity('stripe_checkouts')
export class StripeCheckout {
  static readonly idPrefix = 'sco';

  @PrimaryColumn('text') tenantId!: string;
  @PrimaryColumn('text') id!: string;
  @Column('text') invoiceId!: string;
  /** Which of the invoice's checkouts it is, from 1. */
  @Column('integer') ordinal!: number;
  /** Of the link through which it was begun. */
  @Column('text', { nullable: true }) linkEdition!: string | null;
  @Column('bigint') amount!: bigint;
  @Column('text') currency!: Currency;
  @Column('text') language!: string;
  @Column('text') title!: string;
  @Column('text') successUrl!: string;
  @Column('text') cancelUrl!: string;
  @Column('timestamptz') createdAt!: Date;

  // Only the writer changes these.
  @Column('text') status!: CheckoutStatus;
  @Column('text', { nullable: true }) sessionId!: string | null;
  @Column('text', { nullable: true }) paymentIntentId!: string | null;
  /** Stripe found the amount too small or too large, so it is no use asking for the same again. */
  @Column('boolean') isAmountRefused!: boolean;

  /** Why the last call to Stripe failed. */
  @Column('text', { nullable: true }) problem!: string | null;
  /** When to ask Stripe about it, if nothing happens before. */
  @Column('timestamptz') checkAt!: Date;
  /** After a failure, workers leave it alone until then. */
  @Column('timestamptz', { nullable: true }) retryAt!: Date | null;
}

export function isUnderWay({ status }: StripeCheckout): boolean {
  return UNDER_WAY.includes(status);
}
