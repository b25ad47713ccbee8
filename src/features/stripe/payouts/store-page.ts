import { serverTask } from '../../../platform/access/principal';
import { pluck } from '../../../platform/values/collections';
import { HOUR_MS } from '../../../platform/values/dates';
import { makeId, nextTick } from '../../../platform/values/ids';
import { Refusal } from '../../../platform/values/refusal';
import type { Operation } from '../../../platform/writer/operation';
import type { Writer } from '../../../platform/writer/writer';
import { StripeBalanceTransaction } from './balance-transaction.entity';
import type { Balance } from './payout-settings.entity';
import { BOOKED } from './progress';
import type { Facts } from './read-balance-transaction';
import { findPayoutSettings } from './settings';

const FETCH_EVERY_MS = HOUR_MS;
/** Stripe may list a balance transaction some time after the moment that it is dated, so sweeps overlap. */
const OVERLAP_MS = 48 * HOUR_MS;

export interface FetchedPage {
  balance: Balance;
  /** Newest first. */
  items: Facts[];
  hasMore: boolean;
}

/** It is dropped unless the settings still have this lease. */
export async function submitPage(
  writer: Writer,
  tenantId: string,
  lease: string | null,
  page: FetchedPage,
): Promise<void> {
  await writer.submit(serverTask(tenantId, 'stripe'), storePage, { lease }, { generated: { page } });
}

const storePage: Operation<{ lease: string | null; page: FetchedPage }, object> = {
  name: 'storeStripeBalanceTransactions',
  returns: {},

  async decide(books, { lease, page: { balance, items, hasMore } }) {
    const { transaction, now } = books;
    const settings = await findPayoutSettings(transaction);
    if (settings?.lease !== lease) throw new Refusal('NOT_FOUND', [], 'Another worker or an admin has taken over.');

    const known = await transaction.findEach(StripeBalanceTransaction, 'stripeId', pluck(items, 'stripeId'));
    for (const facts of items.filter(({ stripeId }) => !known.has(stripeId))) {
      books.insert(StripeBalanceTransaction, {
        ...facts,
        ...BOOKED,
        id: makeId(StripeBalanceTransaction.idPrefix, nextTick(0n, facts.occurredAt)),
        status: 'RECEIVED',
        assignedCode: null,
        transactionId: null,
        arrivalId: null,
        postingCount: 0,
        dueOn: books.today,
      });
    }
    const after = (ms: number): Date | null => settings.nextFetchAt && new Date(now.getTime() + ms);
    books.update(settings, { lease: null, failure: null });
    if (hasMore) {
      books.update(settings, { sweep: { balance, after: items.at(-1)?.stripeId }, nextFetchAt: after(0) });
      return {};
    }

    const fetchFrom = new Date(Math.max(settings.startsAt.getTime(), Date.parse(balance.at) - OVERLAP_MS));
    books.update(settings, { sweep: null, balance, fetchFrom, nextFetchAt: after(FETCH_EVERY_MS) });
    return {};
  },
};
