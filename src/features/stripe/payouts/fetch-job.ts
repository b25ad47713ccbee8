// Reads Stripe's balance, and then its list of balance transactions up to that moment, a page to a run.
import { randomUUID } from 'node:crypto';
import Stripe from 'stripe';
import type { Transaction } from '../../../platform/database/transaction';
import { type Job, queryAllTenants } from '../../../platform/jobs/job';
import type { Services } from '../../../platform/services';
import { groupBy } from '../../../platform/values/collections';
import { sum } from '../../../platform/values/decimal';
import { describeStripeError, stripeFor } from '../client';
import { bookStripeBalance } from './book-job';
import { type Balance, PayoutSettings } from './payout-settings.entity';
import { readBalanceTransaction } from './read-balance-transaction';
import { findPayoutSettings } from './settings';
import { type FetchedPage, submitPage } from './store-page';

const RETRY_AFTER_MS = 600_000;
/** The most that Stripe gives. */
const PAGE_SIZE = 100;
const NO_KEY = "Stripe's API key is missing, or cannot be read. Save it again.";

export const fetchFromStripe: Job = {
  name: 'fetch-stripe-balance',
  wakeOn: ['stripe_payouts.configured'],
  isOutbound: true,
  concurrency: 8,

  findDue: ({ database, clock }) =>
    queryAllTenants(database, 'SELECT tenant_id AS "tenantId" FROM stripe_payout_settings WHERE next_fetch_at <= $1', [
      clock(),
    ]),

  async run(services, { tenantId }) {
    const { database, writer, wakeUps, clock } = services;
    const lease = randomUUID();
    const settings = await database.run('background', tenantId, (transaction) => claim(transaction, lease, clock()));
    if (!settings) return undefined;

    const page = await fetchPage(services, settings);
    if ('failure' in page) {
      await database.run('background', tenantId, (transaction) =>
        transaction.updateWhere(PayoutSettings, { lease }, { ...page, lease: null }),
      );
      return undefined;
    }
    await submitPage(writer, tenantId, lease, page);
    if (page.hasMore) return 'now';
    wakeUps.wake(bookStripeBalance, tenantId);
    return undefined;
  },
};

/** Setting the retry first keeps other workers off, and covers a crash. */
async function claim(transaction: Transaction, lease: string, now: Date): Promise<PayoutSettings | undefined> {
  const claimed = await transaction.query(
    `UPDATE stripe_payout_settings SET lease = $2, next_fetch_at = $4
     WHERE tenant_id = $1 AND next_fetch_at <= $3 RETURNING true`,
    [transaction.tenantId, lease, now, new Date(now.getTime() + RETRY_AFTER_MS)],
  );
  return claimed.length > 0 ? findPayoutSettings(transaction) : undefined;
}

async function fetchPage(
  services: Services,
  { tenantId, fetchFrom, sweep }: PayoutSettings,
): Promise<FetchedPage | { failure: string; sweep?: null }> {
  const stripe = await stripeFor(services, tenantId);
  if (!stripe) return { failure: NO_KEY };
  try {
    const balance = sweep?.balance ?? readBalance(await stripe.balance.retrieve(), services.clock());
    const { data, has_more: hasMore } = await stripe.balanceTransactions.list({
      created: { gte: Math.max(secondsOf(fetchFrom), 0), lte: secondsOf(new Date(balance.at)) },
      starting_after: sweep?.after,
      limit: PAGE_SIZE,
      expand: ['data.source'],
    });
    return { balance, items: data.map(readBalanceTransaction), hasMore };
  } catch (error) {
    if (!(error instanceof Stripe.errors.StripeError)) throw error;
    const failure = describeStripeError(error);
    // The key may now be another account's, which does not know where the sweep stopped.
    return error instanceof Stripe.errors.StripeInvalidRequestError ? { failure, sweep: null } : { failure };
  }
}

function readBalance({ available, pending }: Stripe.Balance, at: Date): Balance {
  const byCurrency = [...groupBy([...available, ...pending], ({ currency }) => currency)];
  const totals = byCurrency.map(
    ([currency, parts]) => [currency, String(sum(parts, ({ amount }) => BigInt(amount)))] as const,
  );
  return { at: at.toISOString(), amounts: Object.fromEntries(totals) };
}

function secondsOf(instant: Date): number {
  return Math.floor(instant.getTime() / 1000);
}
