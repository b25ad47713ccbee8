import type { Feature } from '../../platform/features';
import { accounts } from './accounts';
import { API_KEY } from './api-key';
import { registerStripeRoutes } from './api/stripe-routes';
import * as stripeApi from './api/stripe.resolver';
import { retryStripeEvents } from './jobs';
import { SIGNING_SECRET } from './signing-secret';
import { StripeEvent } from './stripe-event.entity';
import { StripeSettings } from './stripe-settings.entity';

export const stripe: Feature = {
  entities: [StripeEvent, StripeSettings],
  resolvers: [stripeApi],
  routes: [registerStripeRoutes],
  eventTypes: [
    'stripe.configured',
    'stripe.key_refused',
    'stripe_event.assigned',
    'stripe_event.dismissed',
    'stripe_event.restored',
    'stripe_event.resolved',
  ],
  secrets: [API_KEY, SIGNING_SECRET],
  jobs: [retryStripeEvents],
  accounts,
  visibility: { records: [{ entity: StripeEvent, role: 'ADMIN' }] },
};
