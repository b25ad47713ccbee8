import { randomUUID } from 'node:crypto';
import type { PostTransactionInput } from '../src/features/ledger/api/transaction.types';
import { createAccount } from '../src/features/ledger/create-account';
import { parseDecimal } from '../src/platform/values/decimal';
import { BenchBooks, type Firm, USD } from './books';
import type { Lab, Server } from './lab';
import { drive, range } from './load';
import { mutate } from './requests';

export const PARENT = 'wallet';
export const PLAIN_ACCOUNTS = range(10).map((index) => `plain-${index}`);
export const BULK_SIZE = 500;
const WALLETS_PER_TOP_UP = 20;
/** Enough for every transfer and hold of a run, however few the wallets are. */
const TOP_UP = 1_000_000;

/** A marketplace in a database and on a server of its own. */
export interface Marketplace {
  books: BenchBooks;
  firm: Firm;
  server: Server;
  walletCount: number;
  walletsPerSecond: number;
}

export function walletCode(index: number): string {
  return `${PARENT}:User_${index}`;
}

export function entry(
  direction: 'DEBIT' | 'CREDIT',
  accountCode: string,
  dollars = 1,
): PostTransactionInput['entries'][0] {
  return { accountCode, direction, amount: { amount: parseDecimal(String(dollars)), currency: USD } };
}

export function keyed(input: object): object {
  return { idempotencyKey: randomUUID(), input };
}

/** Wallets that cannot be overdrawn, each with money in it and with an order in some transaction's metadata. */
export async function openMarketplace(lab: Lab, walletCount: number): Promise<Marketplace> {
  const books = await BenchBooks.open(lab);
  const firm = await books.newFirm(0);
  await books.write(firm, createAccount, [
    { code: PARENT, name: 'Wallets', type: 'LIABILITY', noOverdraft: true },
    ...PLAIN_ACCOUNTS.map((code) => ({ code, name: 'Plain', type: 'LIABILITY' as const })),
  ]);
  const server = await lab.serve(books.url);

  const start = performance.now();
  await drive([server.url], 2, runsOf(0, walletCount, BULK_SIZE), (caller, indexes) =>
    mutate(caller, firm, 'createAccounts', indexes.map(newWallet).map(keyed)),
  );
  const walletsPerSecond = (walletCount / (performance.now() - start)) * 1_000;

  for (let first = 0; first < walletCount; first += BULK_SIZE * WALLETS_PER_TOP_UP) {
    const end = Math.min(walletCount, first + BULK_SIZE * WALLETS_PER_TOP_UP);
    await books.post(firm, [...runsOf(first, end, WALLETS_PER_TOP_UP)].map(topUp));
  }
  await books.tidyUp();
  return { books, firm, server, walletCount, walletsPerSecond };
}

function newWallet(index: number): object {
  return { code: walletCode(index), name: `User ${index}`, type: 'LIABILITY', parentCode: PARENT };
}

function topUp(indexes: number[]): PostTransactionInput {
  return {
    description: 'Top-ups',
    externalId: `top-up-${indexes[0]}`,
    metadata: Object.fromEntries(indexes.map((index) => [`order${index % WALLETS_PER_TOP_UP}`, index])),
    entries: [
      entry('DEBIT', 'cash', TOP_UP * indexes.length),
      ...indexes.map((index) => entry('CREDIT', walletCode(index), TOP_UP)),
    ],
  };
}

/** The filter for the transaction that has this wallet's order. */
export function orderOf(index: number): object {
  return { metadata: { [`order${index % WALLETS_PER_TOP_UP}`]: index } };
}

function* runsOf(first: number, end: number, length: number): Generator<number[]> {
  for (let at = first; at < end; at += length) yield range(Math.min(length, end - at)).map((offset) => at + offset);
}
