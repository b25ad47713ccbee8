import type { Job } from '../../platform/jobs/job';
import type { Services } from '../../platform/services';
import { bookEventsOf } from './book-events';
import { bookDueEvents, hasOpenEvents } from './due-events';
import { dueAtNextEvent, pauseAfter } from './following-the-log';
import { OPEN_STATUSES } from './stripe-event.entity';

/** Tries waiting events again when their tenant's books change, and books what a server stored just before it died. */
export const retryStripeEvents: Job = {
  name: 'retry-stripe-events',
  wakeOn: ['stripe_event.restored', 'stripe_event.assigned'],
  followsLog: true,
  concurrency: 4,
  pauseMs: pauseAfter,

  findDue: ({ database }) =>
    dueAtNextEvent(database, 'SELECT tenant_id FROM stripe_events WHERE status = ANY ($1)', [OPEN_STATUSES]),

  async run(services, { tenantId, stopping }) {
    await bookDueEvents(services, tenantId, stopping);
    return (await hasOpenEvents(services.database, tenantId)) ? 'next event' : undefined;
  },
};

/** The first try, by the server that took the event. It never fails, and leaves to the job what it cannot book. */
export async function bookOnArrival(services: Services, tenantId: string, paymentIntentId: string): Promise<void> {
  const isLeft = await bookEventsOf(services.writer, tenantId, paymentIntentId).catch((err: unknown) => {
    services.logger.warn({ err, tenantId, paymentIntentId }, 'left Stripe events to a worker');
    return true;
  });
  if (isLeft) services.wakeUps.wake(retryStripeEvents, tenantId);
}
