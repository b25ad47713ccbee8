import type { Feature } from '../../platform/features';
import * as rateApi from './api/rate.resolver';
import { ExchangeRate } from './exchange-rate.entity';

export const currencies: Feature = {
  entities: [ExchangeRate],
  resolvers: [rateApi],
};
