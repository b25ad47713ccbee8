import type { Feature } from '../../platform/features';
import * as feedApi from './api/feed.resolver';
import * as rateApi from './api/rate.resolver';
import { ExchangeRate } from './exchange-rate.entity';
import { fetchExchangeRates } from './feed/fetch-rates';
import { RateFeed } from './feed/rate-feed.entity';
import { verify } from './verify-rules';

export const currencies: Feature = {
  entities: [ExchangeRate, RateFeed],
  resolvers: [rateApi, feedApi],
  eventTypes: ['exchange_rates.changed', 'exchange_rate_feed.configured'],
  jobs: [fetchExchangeRates],
  verify,
};
