import { ArgsType, Field, ID, InputType } from 'type-graphql';
import { connectionOf, PageArgs } from '../../../../platform/graphql/connection';
import { IsText } from '../../../../platform/graphql/rules';
import { DateScalar, DateTimeScalar } from '../../../../platform/graphql/scalars';
import { enumOf, NodeType, NullableField, PayloadType } from '../../../../platform/graphql/types';
import type { Day } from '../../../../platform/values/dates';
import { type Kind, type Reason, type Status, StripeBalanceTransaction } from '../balance-transaction.entity';

const KindEnum = enumOf<Kind>(
  'StripeBalanceKind',
  'What a balance transaction means for the books. More values may come.',
  {
    CHARGE: 'Someone paid.',
    CHARGE_FAILURE: 'A charge that was pending has failed.',
    UNCAPTURED: 'The part of a hold that was not captured.',
    REFUND: 'Money was paid back.',
    REFUND_FAILURE: 'A refund failed or was cancelled.',
    DISPUTE_WITHDRAWAL: 'Stripe took disputed funds.',
    DISPUTE_REINSTATEMENT: 'Stripe returned disputed funds.',
    PAYOUT: 'Money left for the bank, or was drawn from it to cover a negative balance.',
    PAYOUT_REVERSAL: 'A payout failed or was cancelled.',
    TOP_UP: 'Money came from the bank.',
    TOP_UP_REVERSAL: 'A top-up was taken back.',
    FEE: 'A fee that Stripe charged by itself.',
    TAX: "Tax on Stripe's fees.",
    RESERVE: 'Stripe set money aside, or released it.',
    CONVERSION: 'One side of a conversion between two currencies of the balance.',
    ADVANCE: 'One of a pair that makes pending money available early, as for an instant payout.',
    OTHER: 'Anything else. It waits for an account.',
    OTHER_BALANCE: 'A change to another balance, such as that for Issuing. It is left out.',
  },
);

const StatusEnum = enumOf<Status>('StripeBalanceStatus', 'What became of a balance transaction.', {
  RECEIVED: 'Stored, and about to be tried.',
  WAITING: 'It cannot be booked yet. `reason` says why.',
  IN_TRANSIT: 'A payout that has left Stripe, and is not yet due at the bank.',
  BOOKED: 'The books have all of it.',
  LEFT_OUT: 'It is from before the first day, or of another balance.',
  DISMISSED: 'An admin set it aside.',
});

const ReasonEnum = enumOf<Reason>(
  'StripeBalanceWaitingReason',
  'Why a balance transaction waits. More values may come.',
  {
    NOT_IN_BOOKS: 'Its payment, refund, dispute or payout is not in the books.',
    PAYMENT_REVERSED: 'Its payment was reversed, and not replaced.',
    OTHER_ACCOUNT: 'Its payment was recorded in another account than `stripe-clearing`.',
    AMOUNT_MISMATCH: 'Its payment or refund is in the books with another amount.',
    AMOUNT_UNCLEAR: "Stripe's amount has no certain reading in this currency.",
    CHARGE_FAILED: 'The charge failed after its payment was booked.',
    BANK_ACCOUNT_UNKNOWN: 'The payout is due at the bank, and several bank accounts have its currency.',
    POSTED_BY_HAND: 'A journal entry has the payout together with fees, or repeats one whose bank line is matched.',
    REFUSED:
      'An account does not allow its posting, such as one with too little available. It is tried again each day.',
    UNKNOWN_TYPE: 'There is no usual account for it.',
  },
);

@NodeType(StripeBalanceTransaction, "One change in Stripe's balance. Only admins see it.")
export class StripeBalanceTransactionType {
  @Field(() => String, { description: "Stripe's id for it: txn_…" })
  stripeId!: string;

  @Field(() => String, { description: "Stripe's name for it, such as `stripe_fee`." })
  type!: string;

  @Field(() => KindEnum, { description: 'What it means for the books.' })
  kind!: Kind;

  @NullableField(() => String, "Stripe's id for the charge, refund, dispute or payout behind it.")
  sourceId?: string;

  @NullableField(() => String, "Stripe's description. It is kept only for the kinds FEE and TAX.")
  description?: string;

  @Field(() => DateTimeScalar, { description: 'When it changed the balance.' })
  occurredAt!: Date;

  @NullableField(() => DateScalar, 'When the bank should show a payout or a top-up.')
  arrivesOn?: Day;

  @Field(() => StatusEnum, { description: 'What became of it.' })
  status!: Status;

  @NullableField(() => ReasonEnum, 'Why it waits. Null unless it is WAITING.')
  reason?: Reason;

  @NullableField(() => String, 'For people: why it is not booked, or not in the usual way.')
  message?: string;
}

export const { Connection: StripeBalanceTransactionConnection } = connectionOf(
  'StripeBalanceTransaction',
  () => StripeBalanceTransactionType,
);

@ArgsType()
export class StripeBalanceTransactionsArgs extends PageArgs {
  @NullableField(() => StatusEnum, 'Only those with this status, such as WAITING.')
  status?: Status | null;

  @NullableField(() => Boolean, 'True gives only payouts and top-ups.')
  payoutsOnly?: boolean | null;
}

@InputType({ description: 'The account for a balance transaction.' })
export class AssignStripeBalanceTransactionInput {
  @Field(() => ID, { description: 'The balance transaction: sbt_…' })
  balanceTransactionId!: string;

  @Field(() => String, { description: "It takes the amount before the fee. For a payout, it is the bank's account." })
  accountCode!: string;
}

@InputType({ description: 'The balance transaction to leave out of the books.' })
export class DismissStripeBalanceTransactionInput {
  @Field(() => ID, { description: 'The balance transaction: sbt_…' })
  balanceTransactionId!: string;

  @NullableField(() => String, 'Kept as its `message`.')
  @IsText()
  reason?: string;
}

@InputType({ description: 'The dismissed balance transaction to bring back.' })
export class RestoreStripeBalanceTransactionInput {
  @Field(() => ID, { description: 'The balance transaction: sbt_…' })
  balanceTransactionId!: string;
}

@PayloadType('The outcome of deciding on a balance transaction.')
export class StripeBalanceTransactionPayload {
  @NullableField(() => StripeBalanceTransactionType, 'Null on a refusal.')
  balanceTransaction?: StripeBalanceTransaction;
}
