import type Stripe from 'stripe';
import type { Job } from '../../../platform/jobs/job';
import type { Services } from '../../../platform/services';
import { UnavailableError } from '../../../platform/values/errors';
import { stripeFor } from '../client';
import { dueAtNextEvent, pauseAfter } from '../following-the-log';
import { IS_UNDER_WAY, StripeCheckout } from './checkout.entity';
import { findDue, hasAnyUnderWay } from './find-checkouts';
import { followCheckout } from './follow-checkout';
import { MADE_BY } from './session-request';

/** Few, since Stripe limits an account's requests, and the firm's own programs share that limit. */
const CHECKOUTS_AT_ONCE = 4;

/** Expires sessions that no longer fit their invoice, and finds out what became of the rest. */
export const watchCheckouts: Job = {
  name: 'watch-stripe-checkouts',
  isOutbound: true,
  wakeOn: ['stripe.configured'],
  followsLog: true,
  concurrency: 8,
  pauseMs: pauseAfter,

  findDue: ({ database }) =>
    dueAtNextEvent(database, `SELECT tenant_id FROM stripe_checkouts AS item WHERE ${IS_UNDER_WAY}`),

  async run(services, { tenantId }) {
    const { database, clock, logger } = services;
    const due = await database.run('background', tenantId, async (transaction) =>
      (await hasAnyUnderWay(transaction)) ? findDue(transaction, clock(), CHECKOUTS_AT_ONCE) : undefined,
    );
    if (!due) return undefined;
    const stripe = due.length > 0 && (await stripeFor(services, tenantId));
    if (!stripe) return 'next event';

    const follow = (checkout: StripeCheckout): Promise<unknown> =>
      followCheckout(services, stripe, checkout).catch((err: unknown) => {
        if (!(err instanceof UnavailableError)) throw err;
        logger.warn({ err, tenantId, checkoutId: checkout.id }, 'could not ask Stripe about a checkout');
      });
    await Promise.all(due.map(follow));
    return due.length === CHECKOUTS_AT_ONCE ? 'now' : 'next event';
  },
};

/** Events come in any order, so one about a session of ours only makes a worker ask Stripe how it stands now. */
export async function noticeEvent(
  { database, wakeUps, clock }: Services,
  tenantId: string,
  event: Stripe.Event,
): Promise<void> {
  const subject = event.data.object;
  if (!('object' in subject) || subject.object !== 'checkout.session' || subject.metadata?.made_by !== MADE_BY) return;
  const session = { invoiceId: String(subject.metadata.invoice_id), sessionId: subject.id };
  await database.run('background', tenantId, (transaction) =>
    transaction.updateWhere(StripeCheckout, session, { checkAt: clock(), retryAt: null }),
  );
  wakeUps.wake(watchCheckouts, tenantId);
}
