import { serverTask } from '../../../platform/access/principal';
import { isOutboundHeldIn } from '../../../platform/jobs/outbound-hold';
import { present } from '../../../platform/values/collections';
import { UnavailableError } from '../../../platform/values/errors';
import type { WayToPay } from '../../payment-page/ways-to-pay';
import { stripeFor } from '../client';
import { findSettings } from '../settings';
import { beginCheckout } from './begin-checkout';
import { isChargeable } from './chargeable';
import { isUnderWay } from './checkout.entity';
import { findLatest, isAccountedFor } from './find-checkouts';
import { followCheckout } from './follow-checkout';
import { watchCheckouts } from './jobs';

/** One to end an earlier session and one to open the next, with room for an amount that changes meanwhile. */
const MAX_CHECKOUTS_PER_CLICK = 4;

export const stripeCheckout: WayToPay = {
  async stateOf(transaction, { id, amountDue, currency }) {
    const settings = await findSettings(transaction);
    if (!settings?.apiKey) return 'unavailable';
    const latest = await findLatest(transaction, id);
    if (latest?.status === 'CONFIRMING' && !(await isAccountedFor(transaction, latest.paymentIntentId))) {
      return 'confirming';
    }
    // Without the signing secret, the payment could not be booked.
    const isConnected = settings.signingSecret !== '' && settings.apiKeyRefusedAt === null;
    const canCharge = isConnected && isChargeable({ amount: amountDue, currency }, latest);
    // Restored books may not know that an invoice was paid, and a rehearsal must not touch the real sessions.
    return canCharge && !(await isOutboundHeldIn(transaction)) ? 'offered' : 'unavailable';
  },

  async start(services, { invoice: { tenantId, id: invoiceId }, language, successUrl, cancelUrl }) {
    const stripe = await stripeFor(services, tenantId);
    if (!stripe) throw new UnavailableError("Stripe's API key cannot be read.");

    for (let count = 0; count < MAX_CHECKOUTS_PER_CLICK; count++) {
      const input = { invoiceId, language, successUrl, cancelUrl };
      const { result } = await services.writer.submit(serverTask(tenantId, 'stripe'), beginCheckout, input);
      if (!result) return undefined;
      services.wakeUps.wake(watchCheckouts, tenantId);

      const { checkout, url } = await followCheckout(services, stripe, result.checkout);
      if (url || checkout.status === 'CONFIRMING' || checkout.isAmountRefused) return url;
      if (checkout.status === 'REFUSED') throw new UnavailableError(present(checkout.problem));
    }
    throw new UnavailableError('Each checkout ended as soon as it was begun.');
  },

  async noticeReturn(services, { invoice: { tenantId, id } }) {
    const latest = await services.database.run('read', tenantId, async (transaction) =>
      (await isOutboundHeldIn(transaction)) ? undefined : findLatest(transaction, id),
    );
    if (!latest || !isUnderWay(latest)) return;
    const stripe = await stripeFor(services, tenantId);
    if (stripe) await followCheckout(services, stripe, latest);
  },
};
