import type { Account } from './account.entity';
import type { AccountColumn } from './ledger-entry.entity';
import type { AccountWithRole, StandardAccount } from './standard-accounts';

export const RECEIVABLE = 'accounts-receivable';
export const CUSTOMER_CREDIT = 'customer-credit';

export const CURRENCY_EXCHANGE: AccountWithRole = {
  code: 'currency-exchange',
  name: 'Currency exchange',
  type: 'EQUITY',
  role: 'CURRENCY_EXCHANGE',
  purpose: 'Balances each currency of a transaction that converts one into another.',
};

export const RETAINED_EARNINGS: AccountWithRole = {
  code: 'retained-earnings',
  name: 'Retained earnings',
  type: 'EQUITY',
  role: 'RETAINED_EARNINGS',
  purpose: 'Takes the earnings that `postClosingEntry` moves out of revenue and expenses.',
};

export const accounts: StandardAccount[] = [
  { code: RECEIVABLE, name: 'Accounts receivable', type: 'ASSET' },
  { code: CUSTOMER_CREDIT, name: 'Customer credit', type: 'LIABILITY' },
  CURRENCY_EXCHANGE,
  RETAINED_EARNINGS,
];

/** A control account must equal the sum of its customers' figures, so nothing else may post to it. */
export function isControlAccount(code: string): boolean {
  return code === RECEIVABLE || code === CUSTOMER_CREDIT;
}

export function isParent({ subAccountCount }: Pick<Account, 'subAccountCount'>): boolean {
  return subAccountCount > 0;
}

/** The column by which an account's entries are found. A parent's are those of its sub-accounts. */
export function accountColumnOf(account: Pick<Account, 'subAccountCount'>): AccountColumn {
  return isParent(account) ? 'parent_code' : 'account_code';
}

/** Turns debits less credits into a balance that is positive on the account's normal side. */
export function onNormalSide({ type }: Pick<Account, 'type'>, netDebit: bigint): bigint {
  return type === 'ASSET' || type === 'EXPENSE' ? netDebit : -netDebit;
}

export function isAssetOrLiability({ type }: Pick<Account, 'type'>): boolean {
  return type === 'ASSET' || type === 'LIABILITY';
}

export function isRevenueOrExpense({ type }: Pick<Account, 'type'>): boolean {
  return type === 'REVENUE' || type === 'EXPENSE';
}
