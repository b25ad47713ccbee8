import { ArgsType, Field, ID, InputType, Int, ObjectType } from 'type-graphql';
import { connectionOf, PageArgs } from '../../../platform/graphql/connection';
import { DateTimeScalar } from '../../../platform/graphql/scalars';
import { enumOf, NodeType, NullableField, PayloadType } from '../../../platform/graphql/types';
import { type DeliveryStatus, WebhookDelivery } from '../delivery.entity';
import type { WebhookEndpoint } from '../endpoint.entity';
import { DELIVERED_KEPT_DAYS } from '../prune';
import { WebhookEndpointType } from './endpoint.types';

const DeliveryStatusEnum = enumOf<DeliveryStatus>('DeliveryStatus', 'How far a webhook has got.', {
  PENDING: 'It is waiting for its next attempt.',
  DELIVERED: `The receiver answered 2xx. It is pruned ${DELIVERED_KEPT_DAYS} days later.`,
  DEAD_LETTER: 'Every attempt failed. Only a replay sends it again.',
});

@NodeType(WebhookDelivery, 'One event on its way to one endpoint. Only ADMIN keys see it.')
export class WebhookDeliveryType {
  @Field(() => DeliveryStatusEnum, { description: 'How far it has got.' })
  status!: DeliveryStatus;

  @Field(() => Int, { description: 'The attempts that have ended, including those before a replay.' })
  attemptCount!: number;

  @NullableField(() => DateTimeScalar, 'When it is due. Null unless it is pending.')
  nextAttemptAt?: Date;

  @NullableField(() => String, 'Why the last attempt failed. Null once it is delivered.')
  lastError?: string;

  @Field(() => DateTimeScalar, { description: 'When it was queued.' })
  createdAt!: Date;
}

export const { Connection: WebhookDeliveryConnection } = connectionOf('WebhookDelivery', () => WebhookDeliveryType);

@ObjectType('WebhookAttempt', { description: 'One request to a receiver.' })
class WebhookAttemptType {
  @Field(() => Int, { description: "Counts the delivery's attempts from 1." })
  number!: number;

  @Field(() => DateTimeScalar, { description: 'When it began.' })
  attemptedAt!: Date;

  @Field(() => Int, { description: 'How long it took, in milliseconds.' })
  durationMs!: number;

  @NullableField(() => Int, 'The HTTP status. Null if there was no reply.')
  responseStatus?: number;

  @NullableField(() => String, "The start of the reply's body. Null if there was no reply.")
  responseExcerpt?: string;

  @NullableField(() => String, 'Why it failed. Null if it did not.')
  error?: string;
}

export const { Connection: WebhookAttemptConnection } = connectionOf('WebhookAttempt', () => WebhookAttemptType);

@ArgsType()
export class WebhookDeliveriesArgs extends PageArgs {
  @NullableField(() => ID, "Only this endpoint's.")
  endpointId?: string | null;

  @NullableField(() => DeliveryStatusEnum, 'Only those with this status.')
  status?: DeliveryStatus | null;
}

@InputType({ description: 'The delivery to send again.' })
export class ReplayWebhookDeliveryInput {
  @Field(() => ID, { description: 'The delivery, in any status.' })
  deliveryId!: string;
}

@PayloadType('The outcome of sending a delivery again.')
export class WebhookDeliveryPayload {
  @NullableField(() => WebhookDeliveryType, 'Null on a refusal, and once it has been pruned.')
  delivery?: WebhookDelivery;
}

@PayloadType("The outcome of sending an endpoint's dead letters again.")
export class ReplayWebhookDeadLettersPayload {
  @NullableField(() => WebhookEndpointType, 'Null on a refusal.')
  endpoint?: WebhookEndpoint;

  @NullableField(() => Int, 'How many became pending. Null on a refusal.')
  count?: number;

  @NullableField(() => Boolean, 'If true, more were left: call again with a new key.')
  hasMore?: boolean;
}
