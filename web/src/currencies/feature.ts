import type { Feature } from '../shell/feature';
import { RatesPage } from './rates-page';

export const currencies: Feature = {
  pages: [{ path: '/ledger/rates', component: RatesPage, tab: 'Exchange rates' }],
};
