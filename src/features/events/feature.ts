import type { Feature } from '../../platform/features';
import { Event } from '../../platform/writer/event.entity';
import { ActorSpanCursor } from './actor-span-cursor.entity';
import { ACTOR_SPANS_AGREE, noteActorSpans } from './actor-spans';
import * as eventApi from './api/event.resolver';
import { findEvent } from './api/event.types';
import * as liveEventsApi from './api/live-events.resolver';
import { registerSubscriptionRoutes } from './api/subscription-routes';

export const events: Feature = {
  entities: [ActorSpanCursor],
  resolvers: [eventApi, liveEventsApi],
  routes: [registerSubscriptionRoutes],
  pages: ['audit-log'],
  jobs: [noteActorSpans],
  verify: { totals: [ACTOR_SPANS_AGREE] },
  visibility: {
    records: [{ entity: Event, role: 'READER', find: findEvent }],
    customerFields: {
      Query: 'events recentEvents eventCursor',
      Subscription: 'events',
      Event: 'id sequence type subjectId subject occurredAt',
    },
  },
};
