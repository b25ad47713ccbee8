import { present } from '../../../platform/values/collections';
import type { Books } from '../../../platform/writer/books';
import { CURRENCY_EXCHANGE } from '../../ledger/chart';
import { type AccountWithRole, loadStandardAccount, type StandardAccountOf } from '../../ledger/standard-accounts';
import { BANK_FEES } from '../../payments/accounts';

export const IN_TRANSIT: AccountWithRole = {
  code: 'stripe-in-transit',
  name: 'Stripe in transit',
  type: 'ASSET',
  role: 'STRIPE_IN_TRANSIT',
  purpose: 'Payouts on their way from Stripe to the bank. Failed charges and refunds pass through it too.',
};

export const RESERVE: AccountWithRole = {
  code: 'stripe-reserve',
  name: 'Stripe reserve',
  type: 'ASSET',
  role: 'STRIPE_RESERVE',
  purpose: 'What Stripe has set aside from the balance, and will release.',
};

export const TAX: AccountWithRole = {
  code: 'stripe-tax',
  name: 'Tax charged by Stripe',
  type: 'EXPENSE',
  role: 'STRIPE_TAX',
  purpose: "Tax on Stripe's fees, and tax that it withheld.",
};

export const accounts = [IN_TRANSIT, RESERVE, TAX];

/** An account's code, or a standard account that is made only if something is posted to it. */
export type AccountName = string | AccountWithRole;

export async function loadAccounts(books: Books): Promise<(name: AccountName) => string> {
  const load = async (account: AccountWithRole): Promise<[AccountWithRole, StandardAccountOf]> => [
    account,
    await loadStandardAccount(books.transaction, account),
  ];
  const loaded = new Map(await Promise.all([...accounts, BANK_FEES, CURRENCY_EXCHANGE].map(load)));
  return (name) => (typeof name === 'string' ? name : present(loaded.get(name))(books).code);
}
