import { type InputPath, Refusal } from '../../platform/values/refusal';
import { type BookRule, pathTo } from '../../platform/writer/book-rules';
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

export function refuseControlAccount(code: string, path: InputPath): void {
  if (isControlAccount(code)) {
    throw new Refusal(
      'CONTROL_ACCOUNT',
      path,
      `${code} is a control account: it changes only through invoices and payments.`,
    );
  }
}

export function isParent({ subAccountCount }: Pick<Account, 'subAccountCount'>): boolean {
  return subAccountCount > 0;
}

/** The column by which an account's entries are found. A parent's are those of its sub-accounts. */
export function accountColumnOf(account: Pick<Account, 'subAccountCount'>): AccountColumn {
  return isParent(account) ? 'parent_code' : 'account_code';
}

/** For whatever posts to an account, or names it for later postings. PostgreSQL would refuse those too. */
export function refuseUnpostable(
  account: Pick<Account, 'code' | 'subAccountCount' | 'archivedAt'>,
  path: InputPath,
): void {
  if (isParent(account)) throw parentRefusal(account.code, path);
  refuseArchivedAccount(account, path);
}

export function refuseArchivedAccount(
  { code, archivedAt }: Pick<Account, 'code' | 'archivedAt'>,
  path: InputPath,
): void {
  if (archivedAt !== null) throw archivedRefusal(code, path);
}

/** The same two refusals, for an operation that has not looked at the account. */
export const bookRules = Object.entries({ 'parent account': parentRefusal, 'archived account': archivedRefusal }).map(
  ([name, refusal]): BookRule<{ accountCode: string }> => ({
    name,
    refusal: ({ accountCode }, input) => refusal(accountCode, pathTo(input, /accountCode$/i, accountCode) ?? []),
  }),
);

function parentRefusal(code: string, path: InputPath): Refusal {
  const message = `${code} has sub-accounts, so it takes no entries of its own. Name one of those.`;
  return new Refusal('PARENT_ACCOUNT', path, message);
}

function archivedRefusal(code: string, path: InputPath): Refusal {
  return new Refusal('ACCOUNT_ARCHIVED', path, `The account ${code} is archived. Restore it first.`);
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
