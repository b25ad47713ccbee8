import { Refusal } from '../../platform/values/refusal';
import type { Operation } from '../../platform/writer/operation';
import { RotateWebhookSecretInput } from './api/endpoint.types';
import { WebhookEndpoint } from './endpoint.entity';
import { type EndpointResult, lockLiveEndpoint, snapshotOf } from './endpoints';
import { addSecret, DEFAULT_OVERLAP_SECONDS, secretsInUse } from './secrets';

export const MAX_SECRETS_IN_USE = 5;

export const rotateWebhookSecret: Operation<RotateWebhookSecretInput, EndpointResult> = {
  name: 'rotateWebhookSecret',
  input: RotateWebhookSecretInput,
  returns: { endpoint: WebhookEndpoint },

  async decide(books, { endpointId, overlapSeconds = DEFAULT_OVERLAP_SECONDS }) {
    const endpoint = await lockLiveEndpoint(books, endpointId);
    const inUse = await secretsInUse(books.transaction, endpoint.id, books.now);
    if (inUse.length >= MAX_SECRETS_IN_USE && overlapSeconds > 0) {
      const message = `${MAX_SECRETS_IN_USE} secrets are in use already. Wait for an overlap to end, or end them all at once with an overlap of 0.`;
      throw new Refusal('INVALID_INPUT', ['overlapSeconds'], message);
    }

    const expiresAt = new Date(books.now.getTime() + overlapSeconds * 1000);
    for (const secret of inUse) {
      if (!secret.expiresAt || secret.expiresAt > expiresAt) books.update(secret, { expiresAt });
    }
    books.emit('webhook_endpoint.secret_rotated', { ...snapshotOf(endpoint), overlapSeconds });
    return { endpoint, secretId: addSecret(books, endpoint.id).id };
  },
};
