import { Ctx, Resolver } from 'type-graphql';
import type { Context } from '../../../platform/graphql/context';
import { mutationsFor } from '../../../platform/graphql/mutation';
import { QueryFor } from '../../../platform/graphql/resolvers';
import { configureExchangeRateFeed } from '../feed/configure-rate-feed';
import { RateFeed } from '../feed/rate-feed.entity';
import { ExchangeRateFeed, ExchangeRateFeedPayload } from './feed.types';

@Resolver()
export class RateFeedResolver {
  @QueryFor('READER', () => ExchangeRateFeed, 'Whether exchange rates are fetched daily, and how that last went.')
  async exchangeRateFeed(@Ctx() { reader, services }: Context): Promise<Readonly<ExchangeRateFeed>> {
    const { nextFetchAt, lastFetch } = (await reader.findBy(RateFeed, 'tenantId', reader.principal.tenantId)) ?? {};
    return {
      isAvailable: services.settings.exchangeRatesUrl !== undefined,
      isEnabled: Boolean(nextFetchAt),
      nextFetchAt,
      lastFetch: lastFetch && { ...lastFetch, at: new Date(lastFetch.at) },
    };
  }
}

export const feedMutations = mutationsFor('ADMIN', ExchangeRateFeedPayload, [
  [configureExchangeRateFeed, 'Turns the daily fetch of exchange rates on or off. It is off at first.'],
]);
