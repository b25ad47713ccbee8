import { readBalanceTransaction } from '../../../src/features/stripe/payouts/read-balance-transaction';
import { submitPage } from '../../../src/features/stripe/payouts/store-page';
import type { Firm } from '../../support/firm';
import type { World } from '../../support/world';
import { balanceTransaction } from '../stand-in/balance';
import { StripeAccount } from '../stand-in/stripe-account';

/** The id of one that is stored as if it had been fetched, for a test that has no stand-in. */
export async function aBalanceTransaction(world: World, firm: Firm): Promise<string> {
  await firm.mutate('configureStripePayouts', { startsOn: '2020-01-01', isPaused: true });
  const item = balanceTransaction(new StripeAccount(''), { type: 'contribution', amount: -100, currency: 'usd' });
  const balance = { at: new Date().toISOString(), amounts: { usd: '-100' } };
  const page = { balance, items: [readBalanceTransaction(item)], hasMore: false };
  await submitPage(world.server.services.writer, firm.tenantId, null, page);
  return (await firm.list('stripeBalanceTransactions'))[0].id;
}
