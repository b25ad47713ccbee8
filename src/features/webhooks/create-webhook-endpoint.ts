import { Refusal } from '../../platform/values/refusal';
import type { Operation } from '../../platform/writer/operation';
import { ADDRESS_REFUSED } from './addresses';
import { CreateWebhookEndpointInput } from './api/endpoint.types';
import { WebhookEndpoint } from './endpoint.entity';
import { type AddressCheck, type EndpointResult, snapshotOf } from './endpoints';
import { addSecret } from './secrets';

export const MAX_ENDPOINTS = 32;

export const createWebhookEndpoint: Operation<CreateWebhookEndpointInput & AddressCheck, EndpointResult> = {
  name: 'createWebhookEndpoint',
  input: CreateWebhookEndpointInput,
  returns: { endpoint: WebhookEndpoint },

  async decide(books, { url, description = null, eventTypes = null, isAddressRefused }) {
    if (isAddressRefused) throw new Refusal('INVALID_INPUT', ['url'], ADDRESS_REFUSED);
    const count = await books.transaction.select(WebhookEndpoint).andWhere('item.deletedAt IS NULL').getCount();
    if (count >= MAX_ENDPOINTS) {
      throw new Refusal('INVALID_INPUT', [], `A tenant has at most ${MAX_ENDPOINTS} webhook endpoints. Delete one.`);
    }

    const endpoint = books.insert(WebhookEndpoint, {
      id: books.newId(WebhookEndpoint),
      url: url.trim(),
      description,
      eventTypes,
      enabled: true,
      disabledReason: null,
      pausedUntil: null,
      queuedThrough: books.head.eventSequence,
      createdAt: books.now,
      deletedAt: null,
    });
    books.emit('webhook_endpoint.created', snapshotOf(endpoint));
    // Its receiver could not verify this event: it does not have the secret yet.
    books.update(endpoint, { queuedThrough: books.head.eventSequence });
    return { endpoint, secretId: addSecret(books, endpoint.id).id };
  },
};
