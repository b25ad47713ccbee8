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

/** A payment needs an asset account, and the bank's must show only what the bank has. */
export const CREDIT_BROUGHT_FORWARD: AccountWithRole = {
  code: 'credit-brought-forward',
  name: 'Credit brought forward',
  type: 'ASSET',
  role: 'CREDIT_BROUGHT_FORWARD',
  purpose: "Customers' credit from another system passes through it, and so does a refund of that credit.",
};

/** In SQL, where $1 is the tenant. Payments into that account brought no money. */
export const BROUGHT_FORWARD_CODE = `(SELECT code FROM accounts WHERE tenant_id = $1 AND role = '${CREDIT_BROUGHT_FORWARD.role}')`;

export const accounts: StandardAccount[] = [
  { code: CASH, name: 'Cash', type: 'ASSET' },
  REFUNDS_TO_RECOVER,
  BANK_FEES,
  CREDIT_BROUGHT_FORWARD,
];
