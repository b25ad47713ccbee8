import { setTimeout as sleep } from 'node:timers/promises';
import { pay, sessionsOf } from '../../stripe/stand-in/checkout-sessions';
import type { StripeStandIn } from '../../stripe/stand-in/stand-in';
import { Firm } from '../../support/firm';
import type { History } from '../history';
import { newCustomer, sentInvoice } from './billing';
import { entries, RECEIVABLE, type Story } from './story';

export async function connectStripe(history: History, standIn: StripeStandIn, serverUrl: string) {
  const account = (history.stripe = standIn.openAccount());
  const { apiKey, signingSecret } = account;
  const firm = new Firm(serverUrl, history.apiKey, history.tenantId);
  const { webhookUrl } = await firm.mutate('configureStripe', { apiKey, signingSecret, livemode: false });
  account.webhookUrl = serverUrl + new URL(webhookUrl).pathname;
}

/** Pay is pressed three times at once, and every press must lead to the invoice's one session at Stripe. */
export const payByCard: Story = async (client) => {
  const { history } = client;
  const stripe = history.stripe!;
  const { invoiceId, total } = await sentInvoice(client, await newCustomer(client));
  const { invoice } = await client.query(`{ invoice(id: "${invoiceId}") { paymentPageUrl } }`);
  const press = () => client.ask({ path: '/pay/api/start', token: invoice.paymentPageUrl.split('#')[1] });
  const replies = await Promise.all([press(), press(), press()]);

  const sessions = sessionsOf(stripe).filter(({ metadata }) => metadata?.invoice_id === invoiceId);
  if (sessions.length !== 1 || replies.some(({ url }) => url !== sessions[0]!.url))
    throw new Error(`Presses of Pay led to ${JSON.stringify(replies)}, with ${sessions.length} sessions at Stripe`);

  await pay(stripe, sessions[0]!.id);
  history.expectPosting(invoiceId, entries('stripe-clearing', RECEIVABLE, total));
  // Like Stripe, it sends an event again until a server takes it.
  while (stripe.undelivered.length > 0) await sleep(250).then(() => stripe.deliverEvents());
};
