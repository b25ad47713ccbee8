import { randomUUID } from 'node:crypto';
import type { CreateAccountInput } from '../../src/features/ledger/api/account.types';
import { archiveAccount } from '../../src/features/ledger/archive-account';
import { createAccount } from '../../src/features/ledger/create-account';
import type { PostTransactionInput } from '../../src/features/ledger/api/transaction.types';
import { postTransaction } from '../../src/features/ledger/post-transaction';
import { ONE } from '../../src/platform/values/decimal';
import { USD } from '../books';
import { daysAgo, inBulk, type Lines, period } from './line';
import type { Scene } from './scene';

const PARENT = 'sellers';
const ROWS = '{ totalCount nodes { code name balance { amount } } }';

function aSeller(): CreateAccountInput {
  const id = randomUUID();
  return { code: `seller:${id}`, name: 'Seller', type: 'LIABILITY', parentCode: PARENT, metadata: { id } };
}

async function aNewSeller(scene: Scene): Promise<{ code: string }> {
  return { code: (await scene.do(createAccount, aSeller())).account.code };
}

function earning(accountCode: string): PostTransactionInput {
  const amount = { amount: ONE, currency: USD };
  const entries = [
    { accountCode: 'cash', direction: 'DEBIT', amount } as const,
    { accountCode, direction: 'CREDIT', amount } as const,
  ];
  return { description: 'Sold', entries };
}

export const subAccounts: Lines = {
  async examples(scene) {
    await scene.do(createAccount, { code: PARENT, name: 'Sellers', type: 'LIABILITY' });
    await scene.many(1_000, async () => scene.do(postTransaction, earning((await aNewSeller(scene)).code)));
    const { code } = await aNewSeller(scene);
    await scene.do(postTransaction, earning(code));
    return { sellerCode: code };
  },
  lines: [
    { mutation: 'createAccount', label: 'a sub-account', input: aSeller },
    inBulk('createAccounts', 'sub-accounts', aSeller),
    { mutation: 'archiveAccount', input: aNewSeller },
    {
      mutation: 'restoreAccount',
      input: async (scene) => ({ code: (await scene.do(archiveAccount, await aNewSeller(scene))).account.code }),
    },
    {
      mutation: 'postTransaction',
      label: 'to a sub-account',
      input: async (scene) => earning((await aNewSeller(scene)).code),
    },
    { query: `account(code: "${PARENT}") { balance { amount } subAccounts ${ROWS} }`, label: 'its sub-accounts' },
    {
      query: `account(code: "${PARENT}") { statement(${period(30)}) { lines { balance { amount } } } }`,
      label: "a parent's statement",
    },
    {
      query: `account(code: $sellerCode) { metadata balance(asOf: "${daysAgo(0)}") { amount } }`,
      label: "a sub-account's dated balance",
    },
    { query: `accounts(search: $sellerCode) ${ROWS}`, label: 'a search with one match' },
  ],
};
