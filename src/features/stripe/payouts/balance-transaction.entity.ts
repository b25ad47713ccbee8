import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Currency } from '../../../platform/values/currency';
import type { Day } from '../../../platform/values/dates';

export type Kind =
  | 'CHARGE'
  | 'CHARGE_FAILURE'
  | 'UNCAPTURED'
  | 'REFUND'
  | 'REFUND_FAILURE'
  | 'DISPUTE_WITHDRAWAL'
  | 'DISPUTE_REINSTATEMENT'
  | 'PAYOUT'
  | 'PAYOUT_REVERSAL'
  | 'TOP_UP'
  | 'TOP_UP_REVERSAL'
  | 'FEE'
  | 'TAX'
  | 'RESERVE'
  | 'CONVERSION'
  | 'ADVANCE'
  | 'OTHER'
  | 'OTHER_BALANCE';

export type Status = 'RECEIVED' | 'WAITING' | 'IN_TRANSIT' | 'BOOKED' | 'LEFT_OUT' | 'DISMISSED';

export type Reason =
  | 'NOT_IN_BOOKS'
  | 'PAYMENT_REVERSED'
  | 'OTHER_ACCOUNT'
  | 'AMOUNT_MISMATCH'
  | 'AMOUNT_UNCLEAR'
  | 'CHARGE_FAILED'
  | 'BANK_ACCOUNT_UNKNOWN'
  | 'POSTED_BY_HAND'
  | 'REFUSED'
  | 'UNKNOWN_TYPE';

/** One change in Stripe's balance, and what the books have made of it. Nothing about a payer is kept. */
@Entity('stripe_balance_transactions')
export class StripeBalanceTransaction {
  static readonly idPrefix = 'sbt';

  @PrimaryColumn('text') tenantId!: string;
  /** Made from `occurredAt`, so that ids sort by it. */
  @PrimaryColumn('text') id!: string;
  @Column('text') stripeId!: string;
  @Column('text') type!: string;
  @Column('text') kind!: Kind;
  /** The charge, refund, dispute, payout or top-up. */
  @Column('text', { nullable: true }) sourceId!: string | null;
  @Column('text', { nullable: true }) chargeId!: string | null;
  /** Those of one PaymentIntent, or of one payout, are judged together. */
  @Column('text') groupId!: string;
  /** Which of a dispute's withdrawals, or of its reinstatements, this is. */
  @Column('integer') ordinal!: number;
  @Column('text', { nullable: true }) description!: string | null;
  @Column('text') stripeCurrency!: string;
  /** Null if Stripe's unit has no certain reading. The amounts are then in that unit. */
  @Column('text', { nullable: true }) currency!: Currency | null;
  /** Before the fee. Money in is positive. */
  @Column('bigint') amount!: bigint;
  @Column('bigint') fee!: bigint;
  /** The part of the fee that is tax. */
  @Column('bigint') tax!: bigint;
  /** What the customer paid, or got back. */
  @Column('bigint', { nullable: true }) sourceAmount!: bigint | null;
  @Column('text', { nullable: true }) sourceCurrency!: Currency | null;
  @Column('timestamptz') occurredAt!: Date;
  /** Only a payout and a top-up have it: when the bank should show the money. */
  @Column('date', { nullable: true }) arrivesOn!: Day | null;
  /** Stripe's id for a payout's bank account. */
  @Column('text', { nullable: true }) destination!: string | null;

  // Only the writer changes these, in the transaction that books the money.
  @Column('text') status!: Status;
  @Column('text', { nullable: true }) reason!: Reason | null;
  @Column('text', { nullable: true }) message!: string | null;
  /** The account that an admin has chosen. */
  @Column('text', { nullable: true }) assignedCode!: string | null;
  /** The bank's account, once a payout is posted to it. */
  @Column('text', { nullable: true }) arrivedIn!: string | null;
  /** Names the record that has, or may come to have, the same money. A change to that makes it be judged again. */
  @Column('text', { nullable: true }) recordKey!: string | null;
  /** What that record has put into `stripe-clearing`, in this currency. */
  @Column('bigint') recorded!: bigint;
  /** The posting that stands for the rest. */
  @Column('text', { nullable: true }) transactionId!: string | null;
  /** The posting that ends a payout's transit. */
  @Column('text', { nullable: true }) arrivalId!: string | null;
  /** How many postings it has had. It is part of their unique keys. */
  @Column('integer') postingCount!: number;
  /** The day on which it is judged again, whether or not anything changes. */
  @Column('date', { nullable: true }) dueOn!: Day | null;
}

/** One whose amounts can be booked. */
export type Readable = StripeBalanceTransaction & { currency: Currency };

/** A payout, or a top-up. Only a payout's amount is usually negative. */
export type Payout = Readable & { arrivesOn: Day };

export function isPayout(item: StripeBalanceTransaction): item is Payout {
  return item.arrivesOn !== null && item.currency !== null;
}
