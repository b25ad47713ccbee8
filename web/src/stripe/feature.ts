import type { Feature } from '../shell/feature';
import { subjects } from './checkouts';
import { StripeEvents } from './stripe-events';
import { StripePayouts } from './stripe-payouts';

export const stripe: Feature = {
  pages: [
    { path: '/developers/stripe', component: StripeEvents, role: 'ADMIN', tab: 'Stripe' },
    { path: '/developers/stripe-payouts', component: StripePayouts, role: 'ADMIN', tab: 'Stripe payouts' },
  ],
  subjects,
};
