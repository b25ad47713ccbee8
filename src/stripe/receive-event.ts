import Stripe from 'stripe';
import { awaitStandbyAtCommit } from '../books/outcomes';
import type { Database } from '../database/database';
import { create } from '../database/entity';
import { BadInputError } from '../values/errors';
import { makeId, nextTick } from '../values/ids';
import type { Facts } from './read-event';
import { StripeEvent } from './stripe-event.entity';
import type { StripeSettings } from './stripe-settings.entity';

export const SIGNATURE_TOLERANCE_SECONDS = 300;

/** The event in this body, provided that Stripe signed it just now, in the tenant's mode. */
export function verifyEvent(settings: StripeSettings, body: Buffer, signature: string, now: Date): Stripe.Event {
  let event: Stripe.Event;
  try {
    event = Stripe.webhooks.constructEvent(
      body,
      signature,
      settings.signingSecret,
      SIGNATURE_TOLERANCE_SECONDS,
      undefined,
      now.getTime(),
    );
  } catch (error) {
    // The SDK's own messages can tell how the secret ends, so they go neither to the caller nor to the log.
    throw new BadInputError(
      error instanceof Stripe.errors.StripeSignatureVerificationError
        ? `The Stripe-Signature header is missing, does not match the body and the signing secret, or is over ${SIGNATURE_TOLERANCE_SECONDS} seconds old.`
        : 'The body is not a snapshot event. In Stripe, give the endpoint the snapshot payload style, not thin.',
    );
  }
  if ((event as Stripe.Event | null)?.livemode !== settings.livemode) {
    throw new BadInputError(
      `This tenant takes only ${settings.livemode ? 'live' : 'test'}-mode events. To change that, call configureStripe.`,
    );
  }
  return event;
}

/** Durable once it resolves. False if the event was here already. */
export function storeEvent(database: Database, tenantId: string, facts: Facts, now: Date): Promise<boolean> {
  const event = create(StripeEvent, {
    ...facts,
    tenantId,
    id: makeId(StripeEvent.idPrefix, nextTick(0n, now)),
    receivedAt: now,
    status: 'RECEIVED',
    reason: null,
    message: null,
    triedAt: null,
    triedAtSequence: null,
  });
  return database.run('background', tenantId, async (transaction) => {
    const [insert, values] = transaction.table(StripeEvent).insert([event]);
    const stored = await transaction.query<{ id: string }>(
      `${insert} ON CONFLICT (stripe_event_id, tenant_id) DO NOTHING RETURNING id`,
      values,
    );
    if (stored.length === 0) await awaitStandbyAtCommit(transaction);
    return stored.length > 0;
  });
}
