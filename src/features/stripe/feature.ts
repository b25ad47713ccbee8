import type { Feature } from '../../platform/features';
import { accounts } from './accounts';
import { API_KEY } from './api-key';
import { registerStripeRoutes } from './api/stripe-routes';
import * as stripeApi from './api/stripe.resolver';
import { CHECKOUT_EVENTS } from './checkout/advance-checkout';
import * as checkoutApi from './checkout/api/checkout.resolver';
import { StripeCheckout } from './checkout/checkout.entity';
import { watchCheckouts } from './checkout/jobs';
import { verify } from './checkout/verify-rules';
import { stripeCheckout } from './checkout/way-to-pay';
import { retryStripeEvents } from './jobs';
import { personalData } from './personal-data';
import { SIGNING_SECRET } from './signing-secret';
import { StripeEvent } from './stripe-event.entity';
import { StripeSettings } from './stripe-settings.entity';

export const stripe: Feature = {
  entities: [StripeEvent, StripeSettings, StripeCheckout],
  resolvers: [stripeApi, checkoutApi],
  routes: [registerStripeRoutes],
  eventTypes: [
    'stripe.configured',
    'stripe.key_refused',
    'stripe_event.assigned',
    'stripe_event.dismissed',
    'stripe_event.restored',
    'stripe_event.resolved',
    ...Object.values(CHECKOUT_EVENTS),
  ],
  secrets: [API_KEY, SIGNING_SECRET],
  jobs: [retryStripeEvents, watchCheckouts],
  waysToPay: [stripeCheckout],
  verify,
  accounts,
  visibility: {
    records: [
      { entity: StripeEvent, role: 'ADMIN' },
      { entity: StripeCheckout, role: 'ADMIN' },
    ],
  },
  personalData,
};
