import { Refusal } from '../../platform/values/refusal';
import type { Operation } from '../../platform/writer/operation';
import { refuseConflict } from '../../platform/writer/versions';
import { ADDRESS_REFUSED } from './addresses';
import { UpdateWebhookEndpointInput } from './api/endpoint.types';
import { WebhookEndpoint } from './endpoint.entity';
import { type AddressCheck, editableEndpoint, type EndpointResult, lockLiveEndpoint, snapshotOf } from './endpoints';
import { queueEvents } from './outbox';
import { SECRET_LOST, secretsInUse } from './secrets';

export const updateWebhookEndpoint: Operation<UpdateWebhookEndpointInput & AddressCheck, EndpointResult> = {
  name: 'updateWebhookEndpoint',
  input: UpdateWebhookEndpointInput,
  returns: { endpoint: WebhookEndpoint },

  async decide(books, input) {
    const { endpointId, url, description, eventTypes, enabled, expectedVersion, isAddressRefused } = input;
    const endpoint = await lockLiveEndpoint(books, endpointId);
    refuseConflict(editableEndpoint(endpoint), input, expectedVersion);
    if (isAddressRefused) throw new Refusal('INVALID_INPUT', ['url'], ADDRESS_REFUSED);
    if (enabled && (await secretsInUse(books.transaction, endpointId, books.now)).length === 0)
      throw new Refusal('INVALID_INPUT', ['enabled'], SECRET_LOST);

    // Events that no worker has reached yet go by the list under which they happened.
    if (eventTypes !== undefined && endpoint.enabled) {
      await queueEvents(books.transaction, endpoint, books.head.eventSequence, books.now);
    }
    books.update(endpoint, { url: url?.trim(), description, eventTypes, enabled });
    if (enabled) books.update(endpoint, { disabledReason: null });
    if (enabled || url) books.update(endpoint, { pausedUntil: null });
    books.emit('webhook_endpoint.updated', snapshotOf(endpoint));
    return { endpoint };
  },
};
