import { ArgsType, Field, ID } from 'type-graphql';
import { connectionOf, PageArgs } from '../../../../platform/graphql/connection';
import { DateTimeScalar } from '../../../../platform/graphql/scalars';
import { enumOf, NodeType, NullableField } from '../../../../platform/graphql/types';
import { type CheckoutStatus, StripeCheckout } from '../checkout.entity';

const StatusEnum = enumOf<CheckoutStatus>('StripeCheckoutStatus', 'How far a checkout has come.', {
  OPENING: 'The customer has pressed Pay, and Stripe has not yet given a session.',
  OPEN: 'Its session can be paid.',
  CONFIRMING: "The customer has finished. The books wait for Stripe's event, which takes days with a bank debit.",
  PAID: 'Its payment is in the books, or an admin has dismissed it.',
  FAILED: 'Its bank debit or other delayed payment failed.',
  EXPIRED: 'It was not paid within 24 hours, or before its amount changed or its link was replaced.',
  REFUSED: 'Stripe would not make its session. `problem` says why.',
  ABANDONED: 'Stripe failed on its request, and would only repeat that failure. The next checkout asks anew.',
});

@NodeType(
  StripeCheckout,
  "A Stripe Checkout Session, opened by the Pay button on an invoice's page. Only admins see it.",
)
export class StripeCheckoutType {
  @Field(() => StatusEnum, { description: 'An invoice has at most one that is OPENING, OPEN or CONFIRMING.' })
  status!: CheckoutStatus;

  @NullableField(() => String, "Stripe's id for the session, once it has given one: cs_…")
  sessionId?: string;

  @NullableField(
    () => String,
    "Once the customer has finished, Stripe's id for the payment, which is its `externalId`.",
  )
  paymentIntentId?: string;

  @NullableField(() => String, 'For people: why the last call to Stripe about it failed.')
  problem?: string;

  @Field(() => DateTimeScalar, { description: 'When the customer first pressed Pay for it.' })
  createdAt!: Date;
}

export const { Connection: StripeCheckoutConnection } = connectionOf('StripeCheckout', () => StripeCheckoutType);

@ArgsType()
export class StripeCheckoutsArgs extends PageArgs {
  @NullableField(() => ID, "Only this invoice's.")
  invoiceId?: string | null;
}
