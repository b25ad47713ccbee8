import type { Firm } from '../../support/firm';
import type { World } from '../../support/world';
import { StripeStandIn } from './stand-in';

/** Call at the top of a test file, before `useWorld`, and give that and any other server the `env`. */
export function useStripe() {
  const standIn = new StripeStandIn();
  const env: Record<string, string> = {};
  beforeAll(async () => {
    env.QUITTANCE_STRIPE_API_URL = (await standIn.start()).url;
  });
  afterAll(() => standIn.close());

  /** Opens an account at Stripe, and gives the firm its API key and its webhook's secret. */
  async function connect(firm: Firm, clock?: () => Date) {
    const account = standIn.openAccount(clock);
    const { apiKey, signingSecret } = account;
    account.webhookUrl = (await firm.mutate('configureStripe', { apiKey, signingSecret, livemode: false })).webhookUrl;
    return account;
  }

  async function newFirm(world: World, options?: Parameters<World['newFirm']>[0]) {
    const firm = await world.newFirm(options);
    return { firm, account: await connect(firm, world.server.services.clock) };
  }

  return { standIn, env, connect, newFirm };
}
