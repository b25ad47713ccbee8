import type { Operation } from '../../../platform/writer/operation';
import { ConfigureExchangeRateFeedInput } from '../api/feed.types';
import { RateFeed } from './rate-feed.entity';

export const configureExchangeRateFeed: Operation<ConfigureExchangeRateFeedInput, { isEnabled: boolean }> = {
  name: 'configureExchangeRateFeed',
  input: ConfigureExchangeRateFeedInput,
  returns: {},

  async decide(books, { isEnabled }) {
    const nextFetchAt = isEnabled ? books.now : null;
    const feed = await books.transaction.findOwn(RateFeed);
    if (feed) books.update(feed, { nextFetchAt });
    else books.insert(RateFeed, { nextFetchAt, lastFetch: null });
    books.emit('exchange_rate_feed.configured', { id: books.tenant.id, isEnabled });
    return { isEnabled };
  },
};
