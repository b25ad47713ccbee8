import { randomUUID } from 'node:crypto';
import type { PlaceHoldInput } from '../../src/features/holds/api/hold.inputs';
import { placeHold } from '../../src/features/holds/place-hold';
import { createAccount } from '../../src/features/ledger/create-account';
import { postTransaction } from '../../src/features/ledger/post-transaction';
import { present } from '../../src/platform/values/collections';
import { type Decimal, ONE } from '../../src/platform/values/decimal';
import { USD } from '../books';
import { dollars, inBulk, type Lines } from './line';
import type { Scene } from './scene';

const PARENT = 'buyers';
const BUYER = 'buyer:busy';

function transfer(from: string, to: string, amount: Decimal = ONE): PlaceHoldInput {
  const money = { amount, currency: USD };
  return {
    description: 'An order',
    entries: [
      { accountCode: from, direction: 'DEBIT', amount: money },
      { accountCode: to, direction: 'CREDIT', amount: money },
    ],
  };
}

const order = (): PlaceHoldInput => ({ ...transfer(BUYER, 'revenue'), expiresAt: new Date('2999-01-01T00:00:00Z') });

async function openHold(scene: Scene): Promise<{ holdId: string }> {
  return { holdId: (await scene.do(placeHold, order())).hold.id };
}

const WITH_A_FEE = [
  { accountCode: BUYER, direction: 'DEBIT', amount: dollars('0.90') },
  { accountCode: 'cash', direction: 'CREDIT', amount: dollars('0.80') },
  { accountCode: 'revenue', direction: 'CREDIT', amount: dollars('0.10') },
];

export const holds: Lines = {
  async examples(scene) {
    await scene.do(createAccount, { code: PARENT, name: 'Buyers', type: 'LIABILITY', noOverdraft: true });
    await scene.do(createAccount, { code: BUYER, name: 'A busy buyer', type: 'LIABILITY', parentCode: PARENT });
    await scene.do(postTransaction, transfer('cash', BUYER, '100000000' as Decimal));
    const [first] = await scene.many(500, () => openHold(scene));
    return { hold: present(first).holdId };
  },

  lines: [
    { mutation: 'postTransaction', label: 'from a wallet with holds', input: () => transfer(BUYER, 'revenue') },
    { mutation: 'placeHold', input: order },
    {
      mutation: 'placeHold',
      label: 'with references',
      input: () => ({ ...order(), externalId: randomUUID(), metadata: { cart: 1 } }),
    },
    { mutation: 'captureHold', input: openHold },
    {
      mutation: 'captureHold',
      label: 'in part, with a fee',
      input: async (scene) => ({ ...(await openHold(scene)), entries: WITH_A_FEE }),
    },
    { mutation: 'releaseHold', input: openHold },
    inBulk('placeHolds', 'holds', order),
    inBulk('captureHolds', 'holds', openHold),
    inBulk('releaseHolds', 'holds', openHold),
    { query: 'hold(id: $hold) { status entries { account { name } amount { amount } } transaction { id } }' },
    { query: 'holds { nodes { status description entries { accountCode amount { amount } } } }' },
    {
      query: `holds(accountCode: "${PARENT}", statuses: [OPEN]) { nodes { description } }`,
      label: "a parent's open ones",
    },
    {
      query: `account(code: "${BUYER}") { available { amount } held { amount } parent { available { amount } } }`,
      label: 'what is available',
    },
    { path: '/exports/holds.csv', grows: true },
  ],
};
