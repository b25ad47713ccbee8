import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import Stripe from 'stripe';
import { Faults } from './faults';
import { ApiError, type Call } from './protocol';

interface StripeObject {
  id: string;
  object: string;
}

export function newId(prefix: string) {
  return `${prefix}_${randomUUID().replaceAll('-', '')}`;
}

/** What Stripe keeps for one firm. It emits `charged` when a payment succeeds, before that payment's events. */
export class StripeAccount extends EventEmitter<{ charged: [Stripe.PaymentIntent] }> {
  apiKey = newId('rk_test');
  readonly signingSecret = newId('whsec');
  webhookUrl?: string;
  /** Every request that came with its key, whatever became of it. */
  readonly calls: Call[] = [];
  readonly faults = new Faults();
  /** Events wait for `deliverEvents` while this is set. */
  holdsEvents = false;
  readonly undelivered: object[] = [];
  private readonly objects = new Map<string, StripeObject>();

  constructor(
    /** The stand-in's address. */
    readonly url: string,
    public clock = () => new Date(),
  ) {
    super();
  }

  /** Seconds since 1970, as Stripe tells the time. */
  get now() {
    return Math.floor(this.clock().getTime() / 1000);
  }

  /** The old key stops working at once. */
  rollApiKey() {
    return (this.apiKey = newId('rk_test'));
  }

  store<Stored extends StripeObject>(object: Stored) {
    this.objects.set(object.id, object);
    return object;
  }

  /** Oldest first. */
  all<Stored extends StripeObject>(type: Stored['object']) {
    return [...this.objects.values()].filter(({ object }) => object === type) as Stored[];
  }

  find<Stored extends StripeObject>(type: Stored['object'], id: string) {
    const found = this.objects.get(id);
    if (found?.object !== type) throw new ApiError(404, `No such ${type}: '${id}'`, { code: 'resource_missing' });
    return found as Stored;
  }

  /** Tells the webhook endpoint of an object as it is now. */
  async publish(type: Stripe.Event['type'], object: object) {
    this.undelivered.push({
      id: newId('evt'),
      object: 'event',
      api_version: Stripe.API_VERSION,
      created: this.now,
      livemode: false,
      pending_webhooks: 1,
      request: { id: null, idempotency_key: null },
      type,
      data: { object: structuredClone(object) },
    });
    if (!this.holdsEvents) await this.deliverEvents();
  }

  /** One that the endpoint does not take stays for the next time. */
  async deliverEvents() {
    for (const event of this.webhookUrl ? this.undelivered.splice(0) : []) {
      const payload = JSON.stringify(event, null, 2);
      const signed = { payload, secret: this.signingSecret, timestamp: this.now };
      const headers = {
        'content-type': 'application/json; charset=utf-8',
        'stripe-signature': Stripe.webhooks.generateTestHeaderString(signed),
      };
      const response = await fetch(this.webhookUrl!, { method: 'POST', headers, body: payload }).catch(() => undefined);
      await response?.text();
      if (!response?.ok) this.undelivered.push(event);
    }
  }
}
