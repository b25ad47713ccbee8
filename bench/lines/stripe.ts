import { randomUUID } from 'node:crypto';
import Stripe from 'stripe';
import { settleInvoice } from '../../src/features/payments/settle-invoice';
import { STRIPE_CLEARING } from '../../src/features/stripe/accounts';
import { WEBHOOK_PATH } from '../../src/features/stripe/settings';
import { present } from '../../src/platform/values/collections';
import { until } from '../load';
import { STRIPE_SETTINGS } from '../stripe-balance';
import { anOpenInvoice } from './invoices';
import type { Lines } from './line';
import type { Scene } from './scene';

const ROWS = '{ nodes { kind status reason amount { amount } payment { id } } }';

/** Tells the server, as Stripe would, that 120 dollars were paid. Gives the PaymentIntent's id. */
async function announcePayment({ server, firm }: Scene, invoiceId?: string): Promise<string> {
  const id = `pi_${randomUUID().replaceAll('-', '')}`;
  const object = { id, amount_received: 12_000, currency: 'usd', metadata: { invoice_id: invoiceId } };
  const body = JSON.stringify({ id: `evt_${id}`, type: 'payment_intent.succeeded', livemode: false, data: { object } });
  const signature = Stripe.webhooks.generateTestHeaderString({ payload: body, secret: STRIPE_SETTINGS.signingSecret });
  const url = new URL(`${WEBHOOK_PATH}/${firm.tenantId}`, server.url);
  const response = await fetch(url, { method: 'POST', headers: { 'stripe-signature': signature }, body });
  const reply = await response.text();
  if (!response.ok) throw new Error(reply);
  return id;
}

async function aWaitingEvent(scene: Scene, invoiceId?: string): Promise<{ eventId: string }> {
  const query = `stripeEvents(paymentIntentId: "${await announcePayment(scene, invoiceId)}", status: WAITING) { nodes { id } }`;
  await until('the Stripe event waits', async () => (await scene.findIds(query)).length > 0);
  return { eventId: present((await scene.findIds(query))[0]) };
}

export const stripe: Lines = {
  async examples(scene) {
    await scene.mutate('configureStripe', STRIPE_SETTINGS);
    await scene.many(10, () => announcePayment(scene));
    const paid = await scene.many(60, async () => announcePayment(scene, (await anOpenInvoice(scene)).invoiceId));
    const unbooked = 'stripeEvents(status: RECEIVED, first: 1) { nodes { id } }';
    await until("Stripe's events are booked", async () => (await scene.findIds(unbooked)).length === 0);
    return { paymentIntentId: present(paid[0]) };
  },
  lines: [
    { mutation: 'configureStripe', input: () => STRIPE_SETTINGS },
    {
      mutation: 'assignStripeEvent',
      input: async (scene) => ({ ...(await anOpenInvoice(scene)), ...(await aWaitingEvent(scene)) }),
    },
    { mutation: 'dismissStripeEvent', input: (scene) => aWaitingEvent(scene) },
    {
      mutation: 'restoreStripeEvent',
      input: async (scene) => ({ eventId: await scene.mutate('dismissStripeEvent', await aWaitingEvent(scene)) }),
    },
    {
      mutation: 'resolveStripeDuplicate',
      async input(scene) {
        const { invoiceId } = await anOpenInvoice(scene);
        await scene.do(settleInvoice, { invoiceId, accountCode: STRIPE_CLEARING });
        return { ...(await aWaitingEvent(scene, invoiceId)), isSameMoney: true };
      },
    },
    { query: 'stripeSettings { configured webhookUrl }' },
    { query: `stripeEvents ${ROWS}` },
    { query: `stripeEvents(first: 10, status: WAITING, distinct: true) ${ROWS}`, label: 'waiting' },
    { query: `stripeEvents(paymentIntentId: $paymentIntentId) ${ROWS}`, label: 'of one payment' },
  ],
};
