import type Stripe from 'stripe';
import { listOf, type Routes } from './protocol';
import { newId, type StripeAccount } from './stripe-account';

type Item = Stripe.BalanceTransaction;

export const READ_BALANCE = 'GET /v1/balance';
export const LIST_BALANCE_TRANSACTIONS = 'GET /v1/balance_transactions';

const PENDING_SECONDS = 2 * 86_400;

/** The object behind each. A list gives only its id, unless it is expanded. */
const sources = new WeakMap<Item, object>();

export const balance: Routes = {
  [READ_BALANCE](account) {
    const totals = (status: string) =>
      Object.entries(balancesOf(account, (item) => statusOf(account, item) === status)).map(([currency, amount]) => ({
        amount,
        currency,
      }));
    return { object: 'balance', livemode: false, available: totals('available'), pending: totals('pending') };
  },

  [LIST_BALANCE_TRANSACTIONS](account, call) {
    const list = listOf(account.all<Item>('balance_transaction'), call);
    const expands = Object.values(call.params.expand ?? {}).includes('data.source');
    const data = list.data.map((item) => ({
      ...item,
      status: statusOf(account, item),
      source: (expands && sources.get(item)) || item.source,
    }));
    return { ...list, data };
  },
};

/** In Stripe's units, by currency. */
export function balancesOf(account: StripeAccount, counts: (item: Item) => boolean = () => true) {
  const totals: Record<string, number> = {};
  for (const item of account.all<Item>('balance_transaction')) {
    if (item.balance_type === 'payments')
      totals[item.currency] = (totals[item.currency] ?? 0) + (counts(item) ? item.net : 0);
  }
  return totals;
}

export interface Change extends Partial<Omit<Item, 'source' | 'fee'>> {
  type: Item['type'];
  amount: number;
  currency: string;
  source?: { id: string };
  /** By their type, such as `stripe_fee` and `tax`. */
  fees?: Record<string, number>;
}

/** It changes the balance once the account stores it. */
export function balanceTransaction(account: StripeAccount, { source, fees = {}, ...change }: Change) {
  const details = Object.entries(fees).filter(([, amount]) => amount !== 0);
  const fee = details.reduce((total, [, amount]) => total + amount, 0);
  const item: Item = {
    id: newId('txn'),
    object: 'balance_transaction',
    available_on: account.now + (change.amount > 0 ? PENDING_SECONDS : 0),
    balance_type: 'payments',
    created: account.now,
    description: null,
    exchange_rate: null,
    fee,
    fee_details: details.map(([type, amount]) => ({
      type,
      amount,
      currency: change.currency,
      application: null,
      description: null,
    })),
    net: change.amount - fee,
    reporting_category: change.type,
    source: source?.id ?? null,
    status: 'pending',
    ...change,
  };
  if (source) sources.set(item, source);
  return item;
}

function statusOf(account: StripeAccount, item: Item) {
  return item.available_on <= account.now ? 'available' : 'pending';
}
