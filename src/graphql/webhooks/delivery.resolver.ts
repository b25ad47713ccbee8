import { Args, Mutation, Query, Resolver, Root } from 'type-graphql';
import { Event } from '../../books/event.entity';
import { type Listing, newestFirst, type Page, whereGiven } from '../../database/paging';
import { present } from '../../values/collections';
import { WebhookAttempt } from '../../webhooks/attempt.entity';
import { WebhookDelivery } from '../../webhooks/delivery.entity';
import { WebhookEndpoint } from '../../webhooks/endpoint.entity';
import { MAX_CHANGED_AT_ONCE } from '../../webhooks/outbox';
import { replayWebhookDeadLetters, replayWebhookDelivery } from '../../webhooks/replay';
import { PageArgs } from '../connection';
import { EventObjectType } from '../events/event.types';
import { Access, Reads, Relation } from '../fields';
import type { IdempotentPayload } from '../payload';
import type { Reader } from '../reader';
import { Input, Key, Submits, type Submitter } from '../submit';
import {
  ReplayWebhookDeadLettersPayload,
  ReplayWebhookDeliveryInput,
  WebhookAttemptConnection,
  WebhookDeliveriesArgs,
  WebhookDeliveryConnection,
  WebhookDeliveryPayload,
  WebhookDeliveryType,
} from './delivery.types';
import { WebhookEndpointInput, WebhookEndpointType } from './endpoint.types';
import { WakesCouriers } from './wakes-couriers';

const ATTEMPTS: Listing<WebhookAttempt> = { entity: WebhookAttempt, keys: ['number'], direction: 'DESC' };

@Resolver(() => WebhookDeliveryType)
export class WebhookDeliveryResolver {
  @Access('ADMIN')
  @Query(() => WebhookDeliveryConnection, { description: 'Webhook deliveries, those of the newest events first.' })
  webhookDeliveries(
    @Args(() => WebhookDeliveriesArgs) args: WebhookDeliveriesArgs,
    @Reads() reader: Reader,
  ): Promise<Page<WebhookDelivery>> {
    return reader.page(
      newestFirst(WebhookDelivery),
      args,
      whereGiven({ 'item.endpointId = ?': args.endpointId, 'item.status = ?': args.status }),
    );
  }

  @Relation(() => WebhookEndpointType, { description: 'Where it goes.' })
  endpoint(@Root() { endpointId }: WebhookDelivery, @Reads() reader: Reader): Promise<WebhookEndpoint> {
    return reader.get(WebhookEndpoint, endpointId);
  }

  @Relation(() => EventObjectType, { description: 'What it tells of. Its id is the `webhook-id` header.' })
  async event(@Root() { eventSequence }: WebhookDelivery, @Reads() reader: Reader): Promise<Event> {
    return present(await reader.findBy(Event, 'sequence', eventSequence));
  }

  @Relation(() => WebhookAttemptConnection, { description: 'Its attempts, newest first.' })
  attempts(
    @Root() { id }: WebhookDelivery,
    @Args(() => PageArgs) args: PageArgs,
    @Reads() reader: Reader,
  ): Promise<Page<WebhookAttempt>> {
    return reader.pageUnder(id, ATTEMPTS, args, 'item.deliveryId = parent.id');
  }

  @Access('ADMIN')
  @WakesCouriers()
  @Mutation(() => WebhookDeliveryPayload, {
    nullable: true,
    description: 'Sends a delivery again now, with the same `webhook-id`, and starts its retry schedule afresh.',
  })
  replayWebhookDelivery(
    @Key() key: string,
    @Input(ReplayWebhookDeliveryInput) input: ReplayWebhookDeliveryInput,
    @Submits() submit: Submitter,
  ): Promise<IdempotentPayload> {
    return submit.one(replayWebhookDelivery, key, input);
  }

  @Access('ADMIN')
  @WakesCouriers()
  @Mutation(() => ReplayWebhookDeadLettersPayload, {
    nullable: true,
    description: `Replays an endpoint's dead letters, oldest first, up to ${MAX_CHANGED_AT_ONCE} at a time.`,
  })
  replayWebhookDeadLetters(
    @Key() key: string,
    @Input(WebhookEndpointInput) input: WebhookEndpointInput,
    @Submits() submit: Submitter,
  ): Promise<IdempotentPayload> {
    return submit.one(replayWebhookDeadLetters, key, input);
  }
}
