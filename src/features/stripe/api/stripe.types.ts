import { ArgsType, Field, ID, InputType, ObjectType } from 'type-graphql';
import { connectionOf, PageArgs } from '../../../platform/graphql/connection';
import { IsText, Rule } from '../../../platform/graphql/rules';
import { BigIntScalar, DateTimeScalar } from '../../../platform/graphql/scalars';
import { enumOf, NodeType, NullableField, PayloadType } from '../../../platform/graphql/types';
import { ClearableField } from '../../../platform/graphql/validation';
import { livemodeOf } from '../api-key';
import { StripeEvent, type StripeEventKind, type StripeEventStatus, type WaitingReason } from '../stripe-event.entity';

@ObjectType('StripeSettings', {
  description: 'How the tenant is connected to Stripe. The signing secret and the API key cannot be read.',
})
export class StripeSettingsType {
  @Field(() => Boolean, {
    description: 'Whether the server has a signing secret from `configureStripe`. Until then events are refused.',
  })
  configured!: boolean;

  @Field(() => String, {
    description: 'The URL to give Stripe. It is known before there is a secret, and does not change with it.',
  })
  webhookUrl!: string;

  @NullableField(() => Boolean, 'True for live mode, false for test mode. Null until configured.')
  livemode?: boolean;

  @NullableField(() => DateTimeScalar, 'When the secret was last set.')
  configuredAt?: Date;

  @Field(() => Boolean, {
    description: "Whether the server has an API key. Without one, customers' pages have no Pay button.",
  })
  hasApiKey!: boolean;

  @NullableField(
    () => DateTimeScalar,
    'Since when Stripe has refused the API key, as it does a revoked one. Null if it has not.',
  )
  apiKeyRefusedAt?: Date | null;
}

const KindEnum = enumOf<StripeEventKind>('StripeEventKind', 'What a Stripe event means for the books.', {
  PAYMENT: 'Money arrived.',
  REFUND: 'Money was paid back.',
  REFUND_FAILURE: 'A refund failed or was cancelled.',
  DISPUTE_WITHDRAWAL: 'Stripe took disputed funds.',
  DISPUTE_REINSTATEMENT: 'Stripe returned disputed funds.',
});

const StatusEnum = enumOf<StripeEventStatus>('StripeEventStatus', 'What became of a Stripe event.', {
  RECEIVED: 'Stored, and about to be tried.',
  WAITING: 'It cannot be booked yet. `reason` says why.',
  BOOKED: 'Its money is in the books, through this event, another one or the API.',
  VOID: 'Its refund failed without having been booked, so there is nothing to book or undo.',
  RELEASED: 'Stripe calls it a refund, but it only released a hold that was not captured. Nothing is booked.',
  DISMISSED: 'An admin set it aside.',
});

const ReasonEnum = enumOf<WaitingReason>('StripeWaitingReason', 'Why a Stripe event waits. More values may come.', {
  NO_INVOICE_NAMED: 'The payment names no invoice.',
  UNKNOWN_INVOICE: 'No invoice, or more than one, has the id, `externalId` or `number` that the payment names.',
  INVOICE_NOT_SENT: 'The invoice is a draft.',
  CURRENCY_MISMATCH: "The currency is not the invoice's, or for a refund not the payment's.",
  AMOUNT_UNCLEAR: "Stripe's amount has no certain reading in this currency, or is given only in another.",
  AMOUNT_MISMATCH: 'The payment or refund is in the books with another amount.',
  AMOUNT_TOO_LARGE: 'The refund is more than what is left of the payment.',
  PAYMENT_NOT_BOOKED: 'The refund or dispute came before its payment was booked.',
  PAYMENT_REVERSED: 'The payment was reversed before this event could be booked.',
  POSSIBLE_DUPLICATE:
    "The same amount was recorded through the API without Stripe's id. Call `resolveStripeDuplicate`.",
  WITHDRAWAL_NOT_BOOKED: 'Disputed funds came back before their withdrawal was booked.',
  REFUSED: 'The books refused it for another reason, given in `message`. It is tried every hour.',
});

@NodeType(StripeEvent, 'An event from Stripe that moves money. Only admins see it.')
export class StripeEventType {
  @Field(() => String, { description: "Stripe's id for the event: evt_…" })
  stripeEventId!: string;

  @Field(() => String, { description: "Stripe's name for it, such as `payment_intent.succeeded`." })
  type!: string;

  @Field(() => KindEnum, { description: 'What it means for the books.' })
  kind!: StripeEventKind;

  @Field(() => String, { description: "Stripe's id for the PaymentIntent, refund or dispute." })
  objectId!: string;

  @Field(() => String, {
    description: "The payment's `externalId`: the PaymentIntent's id, or the charge's if it has none.",
  })
  paymentIntentId!: string;

  @NullableField(
    () => String,
    'What a payment gave as its invoice, or the one where assigning it met a possible duplicate.',
  )
  invoiceReference?: string;

  @Field(() => BigIntScalar, { description: "The amount as Stripe sent it, in Stripe's unit." })
  stripeAmount!: bigint;

  @Field(() => String, { description: 'The currency as Stripe sent it.' })
  stripeCurrency!: string;

  @Field(() => DateTimeScalar, { description: 'When the money moved.' })
  occurredAt!: Date;

  @Field(() => DateTimeScalar, { description: 'When the event first arrived.' })
  receivedAt!: Date;

  @Field(() => StatusEnum, { description: 'What became of it.' })
  status!: StripeEventStatus;

  @NullableField(() => ReasonEnum, 'Why it waits. Null unless it is WAITING.')
  reason?: WaitingReason;

  @NullableField(() => String, 'For people: why it is not booked.')
  message?: string;

  @NullableField(() => ID, 'The payment or refund for which it waits as a POSSIBLE_DUPLICATE, or last did.')
  lookAlikeId?: string;
}

export const { Connection: StripeEventConnection } = connectionOf('StripeEvent', () => StripeEventType);

@ArgsType()
export class StripeEventsArgs extends PageArgs {
  @NullableField(() => StatusEnum, 'Only those with this status, such as WAITING.')
  status?: StripeEventStatus | null;

  @NullableField(() => String, "Only this payment's, with those of its refunds and disputes.")
  paymentIntentId?: string | null;

  @NullableField(
    () => Boolean,
    'True gives only one of the events that tell of the same money, and one that waits if there is any.',
  )
  distinct?: boolean | null;
}

@InputType({ description: 'The webhook endpoint and the API key, as Stripe shows them.' })
export class ConfigureStripeInput {
  @NullableField(
    () => String,
    "The endpoint's signing secret, whsec_…. Left out: the stored one is kept, if it is of this mode.",
  )
  @Rule("be the endpoint's signing secret, which starts with whsec_, and not an API key", (secret: string) =>
    /^whsec_[!-~]{1,249}$/.test(secret.trim()),
  )
  signingSecret?: string;

  @Field(() => Boolean, {
    description: 'True for live mode, false for test mode. Events of the other mode are refused.',
  })
  livemode!: boolean;

  @ClearableField(
    () => String,
    'A restricted API key, for Checkout and for reading fees and payouts. Left out: the stored one is kept. Null removes it.',
  )
  @Rule(
    'be a restricted key, which starts with rk_live_ or rk_test_, or a secret key, and not the publishable one',
    (key: string) => livemodeOf(key) !== undefined,
  )
  apiKey?: string | null;
}

@InputType({ description: 'Whose payment it is. Give either `invoiceId` or `customerId`.' })
export class AssignStripeEventInput {
  @Field(() => ID, { description: 'A Stripe event of the kind PAYMENT: sev_…' })
  eventId!: string;

  @NullableField(() => ID, "Pays this invoice. Any rest becomes its customer's credit.")
  invoiceId?: string;

  @NullableField(() => ID, "All of it becomes this customer's credit.")
  customerId?: string;
}

@InputType({ description: 'The Stripe event to leave out of the books.' })
export class DismissStripeEventInput {
  @Field(() => ID, { description: 'The Stripe event: sev_…' })
  eventId!: string;

  @NullableField(() => String, "Kept as the event's `message`.")
  @IsText()
  reason?: string;
}

@InputType({ description: 'The dismissed Stripe event to bring back.' })
export class RestoreStripeEventInput {
  @Field(() => ID, { description: 'The Stripe event: sev_…' })
  eventId!: string;
}

@InputType({ description: 'Whether a Stripe event tells of money that is in the books already.' })
export class ResolveStripeDuplicateInput {
  @Field(() => ID, { description: 'A Stripe event that waits as a POSSIBLE_DUPLICATE: sev_…' })
  eventId!: string;

  @Field(() => Boolean, {
    description: 'True links it to the payment or refund in its `lookAlikeId`. False books it as more money.',
  })
  isSameMoney!: boolean;
}

@PayloadType('The outcome of configuring Stripe.')
export class ConfigureStripePayload {
  @NullableField(() => String, 'The URL to give Stripe. Null on a refusal.')
  webhookUrl?: string;
}

@PayloadType('The outcome of deciding on a Stripe event.')
export class StripeEventPayload {
  @NullableField(() => StripeEventType, 'Null on a refusal.')
  event?: StripeEvent;
}
