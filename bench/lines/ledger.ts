import { randomUUID } from 'node:crypto';
import type { PostTransactionInput } from '../../src/features/ledger/api/transaction.types';
import { postTransaction } from '../../src/features/ledger/post-transaction';
import { ONE } from '../../src/platform/values/decimal';
import { USD } from '../books';
import { range } from '../load';
import { daysAgo, inBulk, type Lines } from './line';

const ENTRY = 'direction amount { amount } account { code }';

const EXCHANGE = {
  description: 'Dollars sold',
  exchange: true,
  entries: [
    { accountCode: 'cash', direction: 'DEBIT', amount: { amount: '9', currency: 'EUR' } },
    { accountCode: 'cash', direction: 'CREDIT', amount: { amount: '10', currency: 'USD' } },
  ],
};

export function cashSales(count: number): PostTransactionInput {
  const amount = { amount: ONE, currency: USD };
  const entries = range(count).flatMap(() => [
    { accountCode: 'cash', direction: 'DEBIT', amount } as const,
    { accountCode: 'revenue', direction: 'CREDIT', amount } as const,
  ]);
  return { description: 'Cash sales', entries };
}

export const ledger: Lines = {
  lines: [
    { mutation: 'createAccount', input: () => ({ code: `bank-${randomUUID()}`, name: 'Bank', type: 'ASSET' }) },
    { mutation: 'updateAccount', input: () => ({ code: 'cash', name: `Bank ${randomUUID()}` }) },
    { mutation: 'postTransaction', input: () => cashSales(1) },
    { mutation: 'postTransaction', label: 'backdated', input: () => ({ ...cashSales(1), effectiveOn: daysAgo(900) }) },
    { mutation: 'postTransaction', label: '100 entries', grows: true, input: ({ times }) => cashSales(50 * times) },
    {
      mutation: 'postTransaction',
      label: 'with references',
      input: () => ({ ...cashSales(1), externalId: randomUUID(), metadata: { kind: 'sale', order: randomUUID() } }),
    },
    { mutation: 'postTransaction', label: 'an exchange', input: () => EXCHANGE },
    inBulk('postTransactions', 'transactions', () => cashSales(1)),
    {
      mutation: 'reverseTransaction',
      input: async (scene) => ({ transactionId: (await scene.do(postTransaction, cashSales(1))).transaction.id }),
    },
    { query: 'accounts { nodes { code name balance { amount } } }' },
    { query: `accounts { nodes { balance(asOf: "${daysAgo(500)}") { amount } } }`, label: 'with old balances' },
    {
      query: 'account(code: "cash") { entries { nodes { amount { amount } transaction { description } } } }',
      label: 'its entries',
    },
    {
      query: 'account(code: "cash") { entries(currency: "JPY") { nodes { balanceAfterPosting { amount } } } }',
      label: 'its entries in a rare currency',
    },
    { query: `transactions { nodes { description reversedBy { id } entries { ${ENTRY} } } }` },
    {
      query: 'transactions(first: 10) { nodes { invoices { nodes { number } } payments { nodes { externalId } } } }',
      label: 'with their invoices and payments',
    },
    { query: 'trialBalance { rows { account { code } debit { amount } credit { amount } } }' },
    { query: `trialBalance(asOf: "${daysAgo(500)}") { totalDebits { amount } }`, label: 'of an old day' },
    { path: '/exports/journal.csv', grows: true },
    { path: `/exports/journal.csv?from=${daysAgo(400)}&through=${daysAgo(394)}`, label: 'a week', grows: true },
    { path: '/exports/accounts.csv', grows: true },
  ],
};
