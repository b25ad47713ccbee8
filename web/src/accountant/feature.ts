import type { Feature } from '../shell/feature';
import { GeneralLedger } from './general-ledger';

export const accountant: Feature = {
  pages: [{ path: '/reports/general-ledger', component: GeneralLedger, tab: 'General ledger' }],
};
