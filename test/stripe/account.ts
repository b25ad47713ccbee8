import { randomUUID } from 'node:crypto';
import Stripe from 'stripe';
import { eventually } from '../support/eventually';
import type { Firm, Reply } from '../support/firm';
import type { World } from '../support/world';

export const SECRET = 'whsec_onlyForTheseTests0123456789';

export function stripeId(prefix: string) {
  return `${prefix}_${randomUUID().replaceAll('-', '')}`;
}

export function secondsAt(instant: string) {
  return Date.parse(instant) / 1000;
}

type ObjectOf<Type extends Stripe.Event['type']> = Extract<Stripe.Event, { type: Type }>['data']['object'];

/** The SDK's own types hold each field's name and type. */
export function stripeEvent<Type extends Stripe.Event['type']>(type: Type, object: Partial<ObjectOf<Type>>) {
  return {
    id: stripeId('evt'),
    object: 'event',
    api_version: Stripe.API_VERSION as string,
    request: { id: stripeId('req'), idempotency_key: null },
    type,
    created: Math.floor(Date.now() / 1000),
    livemode: false,
    data: { object },
  };
}

export function at<Event extends object>(instant: string, event: Event) {
  return { ...event, created: secondsAt(instant) };
}

/** The last version of Stripe's API that reports the release of a hold as a refund. */
export function onOldVersion<Event extends object>(event: Event) {
  return { ...event, api_version: '2025-02-24.acacia' };
}

/** The events of one PaymentIntent. */
export class Intent {
  readonly id = stripeId('pi');

  constructor(
    readonly amount = 10_000,
    readonly currency = 'usd',
  ) {}

  succeeded(invoiceId?: string, fields: Partial<Stripe.PaymentIntent> = {}) {
    const { id, amount, currency } = this;
    const metadata: Stripe.Metadata = invoiceId === undefined ? {} : { invoice_id: invoiceId };
    return stripeEvent('payment_intent.succeeded', {
      id,
      amount,
      amount_received: amount,
      currency,
      metadata,
      ...fields,
    });
  }

  session(
    fields: Partial<Stripe.Checkout.Session>,
    type: 'checkout.session.completed' | 'checkout.session.async_payment_succeeded' = 'checkout.session.completed',
  ) {
    return stripeEvent(type, {
      id: stripeId('cs'),
      payment_intent: this.id,
      payment_status: 'paid',
      amount_total: this.amount,
      currency: this.currency,
      metadata: {},
      client_reference_id: null,
      ...fields,
    });
  }

  refund(amount: number, fields: Partial<Stripe.Refund> = {}) {
    const refund = {
      id: stripeId('re'),
      amount,
      currency: this.currency,
      payment_intent: this.id,
      balance_transaction: stripeId('txn'),
      ...fields,
    };
    return {
      id: refund.id,
      pending: stripeEvent('refund.created', { ...refund, status: 'pending' }),
      created: stripeEvent('refund.created', { ...refund, status: 'succeeded' }),
      succeeded: stripeEvent('refund.updated', { ...refund, status: 'succeeded' }),
      failed: stripeEvent('refund.failed', { ...refund, status: 'failed' }),
      canceled: stripeEvent('charge.refund.updated', { ...refund, status: 'canceled' }),
    };
  }

  dispute(amount: number, fields: Partial<Stripe.Dispute> = {}) {
    const dispute = {
      id: stripeId('du'),
      amount,
      currency: this.currency,
      payment_intent: this.id,
      balance_transactions: [],
      ...fields,
    };
    return {
      withdrawn: stripeEvent('charge.dispute.funds_withdrawn', dispute),
      reinstated: stripeEvent('charge.dispute.funds_reinstated', dispute),
    };
  }

  /** An event for each amount that one dispute moves, a day apart. Each lists the balance transactions up to its own. */
  disputeMoving(amounts: number[], fields: Partial<Stripe.BalanceTransaction> = {}) {
    const id = stripeId('du');
    const start = secondsAt('2020-04-01T12:00:00Z');
    const moves = amounts.map(
      (amount, day) =>
        ({
          id: stripeId('txn'),
          amount,
          created: start + day * 86_400,
          currency: this.currency,
          exchange_rate: null,
          ...fields,
        }) as Stripe.BalanceTransaction,
    );
    return moves.map(({ amount, created }, index) => {
      const events = this.dispute(this.amount, { id, balance_transactions: moves.slice(0, index + 1) });
      return { ...(amount < 0 ? events.withdrawn : events.reinstated), created };
    });
  }
}

/** Stands in for a firm's Stripe account: it signs events and posts them to the test server. */
export class Account {
  constructor(
    readonly firm: Firm,
    readonly webhookUrl: string,
  ) {}

  post(event: object | string, { secret = SECRET, timestamp }: { secret?: string; timestamp?: number } = {}) {
    const payload = typeof event === 'string' ? event : JSON.stringify(event, null, 2);
    const signature = Stripe.webhooks.generateTestHeaderString({ payload, secret, timestamp });
    const headers = { 'content-type': 'application/json; charset=utf-8', 'stripe-signature': signature };
    return fetch(this.webhookUrl, { method: 'POST', headers, body: payload });
  }

  /** Each is tried before the next is sent, so they are booked in this order. */
  async send(...events: object[]) {
    for (const event of events) {
      const response = await this.post(event);
      expect([response.status, await response.json()]).toEqual([200, { received: true }]);
      await this.tried();
    }
  }

  tried() {
    const untried = '{ stripeEvents(status: RECEIVED, first: 1) { nodes { kind } } }';
    return eventually(async () => expect((await this.firm.query(untried)).stripeEvents.nodes).toEqual([]));
  }

  async events(status?: string): Promise<Reply[]> {
    const { stripeEvents } = await this.firm.query(
      `query ($status: StripeEventStatus) { stripeEvents(status: $status, first: 250) {
        nodes { id stripeEventId kind status reason message invoiceReference stripeAmount amount { amount currency } payment { id } }
      } }`,
      { status },
    );
    return stripeEvents.nodes;
  }

  async reasons() {
    return (await this.events('WAITING')).map(({ reason }) => reason);
  }

  nothingWaits() {
    return eventually(async () => expect(await this.reasons()).toEqual([]));
  }

  payments() {
    return this.firm.list('payments', 'id externalId receivedOn amount { amount currency }');
  }
}

export async function connectStripe(world: World, options?: Parameters<World['newFirm']>[0]) {
  const firm = await world.newFirm(options);
  const { webhookUrl } = await firm.mutate('configureStripe', { signingSecret: SECRET, livemode: false });
  return { firm, stripe: new Account(firm, webhookUrl) };
}
