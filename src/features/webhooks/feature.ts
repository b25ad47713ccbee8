import type { Feature } from '../../platform/features';
import * as deliveryApi from './api/delivery.resolver';
import * as endpointApi from './api/endpoint.resolver';
import { WebhookAttempt } from './attempt.entity';
import { outboxLagSeconds } from './backlog';
import { WebhookDelivery } from './delivery.entity';
import { WebhookEndpoint } from './endpoint.entity';
import { deliverWebhooks } from './jobs';
import { eventTraces } from './personal-data';
import { pruneWebhooks } from './prune';
import { WebhookSecret } from './secret.entity';
import { WEBHOOK_SECRET } from './secrets';

export const webhooks: Feature = {
  entities: [WebhookAttempt, WebhookDelivery, WebhookEndpoint, WebhookSecret],
  resolvers: [deliveryApi, endpointApi],
  eventTypes: [
    'webhook_endpoint.created',
    'webhook_endpoint.updated',
    'webhook_endpoint.secret_rotated',
    'webhook_endpoint.deleted',
  ],
  secrets: [WEBHOOK_SECRET],
  eventTraces,
  jobs: [deliverWebhooks, pruneWebhooks],
  gauges: [
    {
      name: 'quittance_outbox_lag_seconds',
      help: 'How long the oldest webhook that is due has waited.',
      read: ({ database, clock }) => outboxLagSeconds(database, clock()),
    },
  ],
  visibility: {
    records: [
      { entity: WebhookEndpoint, role: 'ADMIN' },
      { entity: WebhookDelivery, role: 'ADMIN' },
    ],
  },
};
