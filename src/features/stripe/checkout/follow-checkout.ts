import Stripe from 'stripe';
import { serverTask } from '../../../platform/access/principal';
import type { Transaction } from '../../../platform/database/transaction';
import type { Services } from '../../../platform/services';
import { present } from '../../../platform/values/collections';
import { UnavailableError } from '../../../platform/values/errors';
import { describeStripeError } from '../client';
import { advanceCheckout, isNews, type Progress } from './advance-checkout';
import { askStripe, expireSession } from './ask-stripe';
import { isOnItsWay, nextCheck, nextRetry } from './check-times';
import { isUnderWay, StripeCheckout } from './checkout.entity';
import { isAccountedFor, isPayable } from './find-checkouts';

export interface Followed {
  checkout: StripeCheckout;
  /** Only for a session that is stored and asks for what is due. Nobody can pay one whose URL was never given out. */
  url?: string;
}

/**
 * Brings a checkout and its session into line with each other and with the invoice. Clicks and workers may do this at
 * once, and may die at any step. If Stripe gives no answer, it notes why and throws an `UnavailableError`.
 */
export async function followCheckout(services: Services, stripe: Stripe, known: StripeCheckout): Promise<Followed> {
  if (!isUnderWay(known)) return { checkout: known };
  try {
    const { url, ...progress } = await askStripe(stripe, known);
    const checkout = await record(services, known, progress);
    if (checkout.status !== 'OPEN' || checkout.sessionId !== progress.sessionId) return { checkout };
    const fits = await inDatabase(services, checkout, (transaction) => isPayable(transaction, checkout));
    if (fits) return { checkout, url };
    return { checkout: await record(services, checkout, await expireSession(stripe, present(checkout.sessionId))) };
  } catch (error) {
    if (!(error instanceof Stripe.errors.StripeError)) throw error;
    const failure = { problem: describeStripeError(error), retryAt: nextRetry(known, services.clock()) };
    await inDatabase(services, known, (transaction) =>
      transaction.updateWhere(StripeCheckout, { id: known.id }, failure),
    );
    throw new UnavailableError(failure.problem);
  }
}

async function record(services: Services, checkout: StripeCheckout, answer: Progress): Promise<StripeCheckout> {
  const { id, tenantId, status, checkAt, sessionId, paymentIntentId } = checkout;
  // A finished session never expires. It is only out of sight, behind another account's key.
  const isOutOfSight = answer.status === 'EXPIRED' && isOnItsWay(checkout, services.clock());
  const told: Progress = isOutOfSight ? { status: 'CONFIRMING', sessionId, paymentIntentId } : answer;
  const isPaid =
    told.status === 'CONFIRMING' &&
    (await inDatabase(services, checkout, (transaction) => isAccountedFor(transaction, told.paymentIntentId ?? null)));
  const progress: Progress = isPaid ? { ...told, status: 'PAID' } : told;
  if (isNews(checkout, progress)) {
    const input = { checkoutId: id, ...progress };
    const { result } = await services.writer.submit(serverTask(tenantId, 'stripe'), advanceCheckout, input);
    return present(result).checkout;
  }

  // If an event has asked for an earlier check meanwhile, that stands.
  const checked = { checkAt: nextCheck(status, services.clock()), problem: null, retryAt: null };
  await inDatabase(services, checkout, (transaction) =>
    transaction.updateWhere(StripeCheckout, { id, checkAt }, checked),
  );
  return checkout;
}

function inDatabase<Result>(
  { database }: Services,
  { tenantId }: StripeCheckout,
  work: (transaction: Transaction) => Promise<Result>,
): Promise<Result> {
  return database.run('background', tenantId, work);
}
