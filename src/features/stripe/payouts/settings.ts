import type { Transaction } from '../../../platform/database/transaction';
import { boundsOfDay, type Day } from '../../../platform/values/dates';
import { Refusal } from '../../../platform/values/refusal';
import type { Books } from '../../../platform/writer/books';
import type { Operation } from '../../../platform/writer/operation';
import { currenciesInUse } from '../../ledger/currencies-in-use';
import { findSettings } from '../settings';
import { ConfigureStripePayoutsInput, FetchStripeBalanceInput } from './api/payouts.types';
import { findFeesPostedByHand } from './by-hand';
import { PayoutSettings } from './payout-settings.entity';

/** What was fetched for the days between the old start and the new is to be booked, or taken back. */
const MARK_BETWEEN = `
  UPDATE stripe_balance_transactions SET due_on = $4
  WHERE tenant_id = $1 AND (occurred_at >= $2) <> (occurred_at >= $3)`;

const NEW_SWEEP = { lease: null, sweep: null, failure: null };

export async function findPayoutSettings(transaction: Transaction): Promise<PayoutSettings | undefined> {
  return (await transaction.findAll(PayoutSettings, 'tenantId', [transaction.tenantId]))[0];
}

export const configureStripePayouts: Operation<ConfigureStripePayoutsInput, { startsOn: Day }> = {
  name: 'configureStripePayouts',
  input: ConfigureStripePayoutsInput,
  returns: {},

  async decide(books, { startsOn, isPaused = false, separate }) {
    const { transaction, tenant } = books;
    if (!isPaused) await refuseWithoutKey(books);
    const settings = await findPayoutSettings(transaction);
    if (!separate) await refuseFeesPostedByHand(books, startsOn, settings?.startsOn);
    const startsAt = startsOn === settings?.startsOn ? settings.startsAt : boundsOfDay(tenant.timeZone, startsOn).start;
    const nextFetchAt = isPaused ? null : books.now;
    const isRead = settings && settings.startsAt <= startsAt && startsAt < settings.fetchFrom;
    const columns = {
      startsOn,
      startsAt,
      fetchFrom: isRead ? settings.fetchFrom : startsAt,
      nextFetchAt,
      ...NEW_SWEEP,
    };
    if (settings) {
      if (startsOn !== settings.startsOn)
        await transaction.query(MARK_BETWEEN, [tenant.id, settings.startsAt, startsAt, books.today]);
      books.update(settings, columns);
    } else {
      books.insert(PayoutSettings, { ...columns, eventSequence: books.head.eventSequence, balance: null });
    }
    books.emit('stripe_payouts.configured', { id: tenant.id, startsOn, isPaused });
    return { startsOn };
  },
};

export const fetchStripeBalance: Operation<FetchStripeBalanceInput, { startsOn: Day }> = {
  name: 'fetchStripeBalance',
  input: FetchStripeBalanceInput,
  returns: {},

  async decide(books, { fromStart }) {
    const settings = await findPayoutSettings(books.transaction);
    if (!settings?.nextFetchAt) {
      throw new Refusal('INVALID_INPUT', [], 'Nothing is being fetched. Turn it on with configureStripePayouts.');
    }
    await refuseWithoutKey(books);
    // A sweep that is under way may have begun before whatever the admin is waiting for.
    books.update(settings, {
      nextFetchAt: books.now,
      ...NEW_SWEEP,
      fetchFrom: fromStart ? settings.startsAt : undefined,
    });
    return { startsOn: settings.startsOn };
  },
};

/** For the days that are about to be booked. Only a person knows which of Stripe's fees such an entry stands for. */
async function refuseFeesPostedByHand({ transaction, tenant }: Books, from: Day, before?: Day): Promise<void> {
  for (const currency of await currenciesInUse(transaction, tenant.currency)) {
    const entry = (await findFeesPostedByHand(transaction, currency, from, before)).at(-1);
    if (!entry) continue;
    const message = `A journal entry of ${entry.effectiveOn} has fees that would be booked again. Choose a later first day, or reverse that entry. If its fees are from before the first day, mark it as separate.`;
    throw new Refusal('DUPLICATE', ['separate'], message, entry.id);
  }
}

async function refuseWithoutKey({ transaction }: Books): Promise<void> {
  if ((await findSettings(transaction))?.apiKey) return;
  throw new Refusal(
    'INVALID_INPUT',
    [],
    "Fees and payouts are read with Stripe's API key. Save one with configureStripe first.",
  );
}
