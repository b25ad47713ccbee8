import type { Feature } from '../../platform/features';
import * as erasureApi from './api/erasure.resolver';
import { Erasure } from './erasure.entity';
import { CUSTOMER_DATA } from './export-customer';
import { finishErasures } from './finish-erasure';
import { storedRefusals } from './stored-refusals';
import { verify } from './verify-rules';

export const erasure: Feature = {
  entities: [Erasure],
  resolvers: [erasureApi],
  eventTypes: ['customer.erased', 'customer.erasure_completed'],
  jobs: [finishErasures],
  exports: [CUSTOMER_DATA],
  personalData: [storedRefusals],
  verify,
};
