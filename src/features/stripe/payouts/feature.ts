import type { Feature } from '../../../platform/features';
import { accounts } from './accounts';
import * as balanceTransactionApi from './api/balance-transaction.resolver';
import * as payoutsApi from './api/payouts.resolver';
import { StripeBalanceTransaction } from './balance-transaction.entity';
import { bookStripeBalance } from './book-job';
import { fetchFromStripe } from './fetch-job';
import { PayoutSettings } from './payout-settings.entity';
import { personalData } from './personal-data';
import { verify } from './verify-rules';

export const stripePayouts: Feature = {
  entities: [PayoutSettings, StripeBalanceTransaction],
  resolvers: [payoutsApi, balanceTransactionApi],
  eventTypes: [
    'stripe_payouts.configured',
    'stripe_balance_transaction.booked',
    'stripe_balance_transaction.waiting',
    'stripe_balance_transaction.assigned',
    'stripe_balance_transaction.dismissed',
    'stripe_balance_transaction.restored',
  ],
  jobs: [fetchFromStripe, bookStripeBalance],
  accounts,
  verify,
  visibility: { records: [{ entity: StripeBalanceTransaction, role: 'ADMIN' }] },
  personalData,
};
