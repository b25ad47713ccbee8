import type { AccountWithRole, StandardAccount } from '../ledger/standard-accounts';

export const CASH = 'cash';

export const REFUNDS_TO_RECOVER: AccountWithRole = {
  code: 'refunds-to-recover',
  name: 'Refunds to recover',
  type: 'ASSET',
  role: 'REFUNDS_TO_RECOVER',
  purpose: 'What was refunded of payments that were then reversed.',
};

export const BANK_FEES: AccountWithRole = {
  code: 'bank-fees',
  name: 'Bank fees',
  type: 'EXPENSE',
  role: 'BANK_FEES',
  purpose: 'What banks and processors kept of payments, or charged for refunds and reversals.',
};

export const accounts: StandardAccount[] = [{ code: CASH, name: 'Cash', type: 'ASSET' }, REFUNDS_TO_RECOVER, BANK_FEES];
