import type { Transaction } from '../../../platform/database/transaction';
import type { Operation } from '../../../platform/writer/operation';
import { ConfigureExchangeRateFeedInput } from '../api/feed.types';
import { RateFeed } from './rate-feed.entity';

export const configureExchangeRateFeed: Operation<ConfigureExchangeRateFeedInput, { isEnabled: boolean }> = {
  name: 'configureExchangeRateFeed',
  input: ConfigureExchangeRateFeedInput,
  returns: {},

  async decide(books, { isEnabled }) {
    const nextFetchAt = isEnabled ? books.now : null;
    const feed = await findFeed(books.transaction);
    if (feed) books.update(feed, { nextFetchAt });
    else books.insert(RateFeed, { nextFetchAt, lastFetch: null });
    books.emit('exchange_rate_feed.configured', { id: books.tenant.id, isEnabled });
    return { isEnabled };
  },
};

export async function findFeed(transaction: Transaction): Promise<RateFeed | undefined> {
  return (await transaction.findAll(RateFeed, 'tenantId', [transaction.tenantId]))[0];
}
