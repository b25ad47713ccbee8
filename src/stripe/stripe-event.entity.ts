import { Column, Entity, PrimaryColumn } from 'typeorm';

export type StripeEventKind = 'PAYMENT' | 'REFUND' | 'REFUND_FAILURE' | 'DISPUTE_WITHDRAWAL' | 'DISPUTE_REINSTATEMENT';

export type StripeEventStatus = 'RECEIVED' | 'WAITING' | 'BOOKED' | 'VOID' | 'DISMISSED';

/** A VOID event is among them because the failed refund may yet be recorded through the API. */
export const OPEN_STATUSES: readonly StripeEventStatus[] = ['RECEIVED', 'WAITING', 'VOID'];

export type WaitingReason =
  | 'NO_INVOICE_NAMED'
  | 'UNKNOWN_INVOICE'
  | 'INVOICE_NOT_SENT'
  | 'CURRENCY_MISMATCH'
  | 'AMOUNT_UNCLEAR'
  | 'AMOUNT_MISMATCH'
  | 'AMOUNT_TOO_LARGE'
  | 'PAYMENT_NOT_BOOKED'
  | 'PAYMENT_REVERSED'
  | 'WITHDRAWAL_NOT_BOOKED'
  | 'REFUSED';

/** What the books need of an event that moves money. The rest, such as the payer's details, is not kept. */
@Entity('stripe_events')
export class StripeEvent {
  static readonly idPrefix = 'sev';

  @PrimaryColumn('text') tenantId!: string;
  @PrimaryColumn('text') id!: string;
  @Column('text') stripeEventId!: string;
  @Column('text') type!: string;
  @Column('text') kind!: StripeEventKind;
  /** The PaymentIntent, refund or dispute. Events with the same one and the same kind tell of the same money. */
  @Column('text') objectId!: string;
  /** The payment's `externalId`. For a charge that was made without a PaymentIntent, the charge's id. */
  @Column('text') paymentIntentId!: string;
  @Column('text', { nullable: true }) invoiceReference!: string | null;
  /** In Stripe's unit, which is not always the currency's minor unit. */
  @Column('bigint') stripeAmount!: bigint;
  @Column('text') stripeCurrency!: string;
  @Column('timestamptz') occurredAt!: Date;
  @Column('timestamptz') receivedAt!: Date;

  // Only the writer changes these, in the transaction that books the money.
  @Column('text') status!: StripeEventStatus;
  @Column('text', { nullable: true }) reason!: WaitingReason | null;
  @Column('text', { nullable: true }) message!: string | null;
  @Column('timestamptz', { nullable: true }) triedAt!: Date | null;
  /** Where the tenant's event log stood at the last try. Only later changes can make another try worthwhile. */
  @Column('bigint', { nullable: true }) triedAtSequence!: bigint | null;
}
