import { present } from '../../src/platform/values/collections';
import type { Funds } from '../../test/stripe/stand-in/funds';
import { TODAY } from '../books';
import { until } from '../load';
import { openAtStripe, sellThroughStripe } from '../stripe-balance';
import type { Lines } from './line';
import type { Scene } from './scene';

const ROWS = '{ nodes { kind status amount { amount } fee { amount } transactions { id } } }';
const WAITING = 'stripeBalanceTransactions(status: WAITING, first: 1) { nodes { id } }';

const fundsOf = new WeakMap<Scene, Funds>();

/** It is of a type that has no usual account. */
async function aWaitingOne(scene: Scene): Promise<{ balanceTransactionId: string }> {
  const [latest] = await scene.findIds(WAITING);
  if (latest) return { balanceTransactionId: latest };
  present(fundsOf.get(scene)).record({ type: 'contribution', amount: -100, currency: 'usd' });
  await scene.mutate('configureStripePayouts', { startsOn: TODAY });
  await until('a balance transaction waits', async () => (await scene.findIds(WAITING)).length > 0);
  return aWaitingOne(scene);
}

export const stripePayouts: Lines = {
  async examples(scene) {
    const { books, server, firm } = scene;
    const funds = await openAtStripe(books, server, firm);
    fundsOf.set(scene, funds);
    await sellThroughStripe(books, firm, funds, scene.sized(200));
    await aWaitingOne(scene);
    return {};
  },
  lines: [
    { mutation: 'configureStripePayouts', input: () => ({ startsOn: TODAY }) },
    { mutation: 'fetchStripeBalance', input: () => ({}) },
    {
      mutation: 'assignStripeBalanceTransaction',
      input: async (scene) => ({ ...(await aWaitingOne(scene)), accountCode: 'bad-debt' }),
    },
    { mutation: 'dismissStripeBalanceTransaction', input: aWaitingOne },
    {
      mutation: 'restoreStripeBalanceTransaction',
      input: async (scene) => ({
        balanceTransactionId: await scene.mutate('dismissStripeBalanceTransaction', await aWaitingOne(scene)),
      }),
    },
    { query: 'stripePayouts { startsOn fetchedAt }' },
    { query: 'stripeBalances { currency difference { amount } }' },
    { query: `stripeBalanceTransactions ${ROWS}` },
    { query: `stripeBalanceTransactions(first: 2, payoutsOnly: true) ${ROWS}`, label: 'payouts' },
  ],
};
