import { setTimeout as sleep } from 'node:timers/promises';
import Stripe from 'stripe';
import { present } from '../../../platform/values/collections';
import { describeStripeError } from '../client';
import type { Progress } from './advance-checkout';
import type { StripeCheckout } from './checkout.entity';
import { idempotencyKeyOf, sessionRequestOf } from './session-request';

const { StripeError, StripeIdempotencyError, StripeInvalidRequestError } = Stripe.errors;

const MAX_WAITS_FOR_KEY = 10;
const WAIT_FOR_KEY_MS = 250;

export interface Answer extends Progress {
  /** Where to pay, while the session is open. */
  url?: string;
}

/** How a checkout stands at Stripe. Its session is made if there is none. A `StripeError` leaves everything open. */
export function askStripe(stripe: Stripe, checkout: StripeCheckout): Promise<Answer> {
  return checkout.sessionId === null ? createSession(stripe, checkout) : readSession(stripe, checkout.sessionId);
}

/** The customer may have been quicker, so the answer need not be EXPIRED. */
export async function expireSession(stripe: Stripe, sessionId: string): Promise<Answer> {
  try {
    return await answerOf(stripe, await stripe.checkout.sessions.expire(sessionId));
  } catch (error) {
    const answer = error instanceof StripeInvalidRequestError && (await readSession(stripe, sessionId));
    if (answer && answer.status !== 'OPEN') return answer;
    throw error;
  }
}

async function createSession(stripe: Stripe, checkout: StripeCheckout, waits = 0): Promise<Answer> {
  let session: Stripe.Response<Stripe.Checkout.Session>;
  try {
    const idempotencyKey = idempotencyKeyOf(checkout);
    session = await stripe.checkout.sessions.create(sessionRequestOf(checkout), { idempotencyKey });
  } catch (error) {
    if (!(error instanceof StripeError)) throw error;
    // Another click's request is at work under the same key.
    if (error.statusCode === 409 && waits < MAX_WAITS_FOR_KEY) {
      await sleep(WAIT_FOR_KEY_MS);
      return createSession(stripe, checkout, waits + 1);
    }
    return endOf(error);
  }
  // A replay shows the session as it was made, though it may have been paid or have expired since.
  return isReplay(session.lastResponse.headers) ? readSession(stripe, session.id) : answerOf(stripe, session);
}

async function readSession(stripe: Stripe, sessionId: string): Promise<Answer> {
  try {
    return await answerOf(stripe, await stripe.checkout.sessions.retrieve(sessionId));
  } catch (error) {
    if (!(error instanceof StripeError) || error.code !== 'resource_missing') throw error;
    return { status: 'EXPIRED', sessionId, problem: 'The API key is now that of another Stripe account or mode.' };
  }
}

async function answerOf(stripe: Stripe, session: Stripe.Checkout.Session): Promise<Answer> {
  const { id: sessionId, status, payment_intent: intent } = session;
  if (status === 'open') return { status: 'OPEN', sessionId, url: present(session.url) };
  if (status === 'expired') return { status: 'EXPIRED', sessionId };

  const paymentIntentId = typeof intent === 'string' ? intent : (intent?.id ?? null);
  // A bank debit leaves its session complete and unpaid, both while it is on its way and once it has failed.
  const debit =
    session.payment_status === 'unpaid' && paymentIntentId && (await stripe.paymentIntents.retrieve(paymentIntentId));
  const hasFailed = debit && (debit.status === 'requires_payment_method' || debit.status === 'canceled');
  return { status: hasFailed ? 'FAILED' : 'CONFIRMING', sessionId, paymentIntentId };
}

/** For a request that can never give a session. Any other error is thrown again, and the request is repeated later. */
function endOf(error: Stripe.errors.StripeError): Answer {
  const problem = describeStripeError(error);
  if (error instanceof StripeInvalidRequestError) {
    const isAmountRefused = error.code === 'amount_too_small' || error.code === 'amount_too_large';
    return { status: 'REFUSED', problem, isAmountRefused };
  }
  // Stripe repeats even a 500 for as long as it keeps the key.
  if (error instanceof StripeIdempotencyError || isReplay(error.headers)) return { status: 'ABANDONED', problem };
  throw error;
}

function isReplay(headers: Record<string, string> | undefined): boolean {
  return headers?.['idempotent-replayed'] === 'true';
}
