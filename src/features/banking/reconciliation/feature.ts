import type { Feature } from '../../../platform/features';
import * as reconciliationApi from './api/reconciliation.resolver';

export const bankReconciliation: Feature = {
  resolvers: [reconciliationApi],
};
