import { describeStripeError, stripeFor } from '../../src/features/stripe/client';
import type { Firm } from '../support/firm';
import { useWorld } from '../support/world';
import { SECRET } from './account';
import { useStripe } from './stand-in/connect';

const stripe = useStripe();
const world = useWorld({ env: stripe.env });

async function settingsOf(firm: Firm) {
  return (await firm.query('{ stripeSettings { configured livemode hasApiKey apiKeyRefusedAt } }')).stripeSettings;
}

async function callStripe({ tenantId }: Firm, { services } = world.server) {
  return (await stripeFor(services, tenantId))?.checkout.sessions.list();
}

test('the key is kept when left out, removed by null, and is nowhere in the clear', async () => {
  const firm = await world.newFirm();
  const account = stripe.standIn.openAccount();
  const first = { signingSecret: SECRET, livemode: false };
  await firm.mutate('configureStripe', first, { key: 'first' });
  expect(await settingsOf(firm)).toMatchObject({ configured: true, hasApiKey: false });
  expect(await callStripe(firm)).toBeUndefined();

  await firm.mutate('configureStripe', { apiKey: ` ${account.apiKey}\n`, livemode: false });
  await firm.mutate('configureStripe', first);
  expect(await firm.mutate('configureStripe', first, { key: 'first' })).toMatchObject({ replayed: true });
  expect(await settingsOf(firm)).toMatchObject({ configured: true, hasApiKey: true });
  expect(await callStripe(firm)).toMatchObject({ data: [] });

  const [{ stored }] = await world.sql(
    `SELECT string_agg(query_to_xml('SELECT * FROM ' || quote_ident(tablename), false, false, '')::text, '') AS stored
     FROM pg_tables WHERE schemaname = 'public'`,
  );
  expect(stored).toContain('stripe.configured');
  expect(stored + JSON.stringify(world.server.logs)).not.toContain(account.apiKey.slice(8));

  await firm.mutate('configureStripe', { apiKey: null, livemode: false });
  expect(await settingsOf(firm)).toMatchObject({ configured: true, hasApiKey: false });
  expect(await callStripe(firm)).toBeUndefined();
});

test('a key of the wrong kind or mode is refused, without being repeated, as is any key that cannot be encrypted', async () => {
  const { firm } = await stripe.newFirm(world);
  const keyless = await world.startServer({ env: { QUITTANCE_SECRET_KEY: '' } });
  const refusals = [
    [firm, { apiKey: 'pk_test_private', livemode: false }, 'apiKey', 'not the publishable one'],
    [firm, { apiKey: '', livemode: false }, 'apiKey', 'restricted key'],
    [firm, { apiKey: 'rk_live_private', livemode: false }, 'apiKey', 'is for live mode'],
    [firm, { apiKey: 'rk_live_private', livemode: true }, 'signingSecret', 'stored for live mode'],
    [firm, { signingSecret: SECRET, livemode: true }, 'apiKey', 'not for live mode'],
    [await world.newFirm(), { apiKey: 'rk_test_private', livemode: false }, 'signingSecret', 'No signing secret'],
    [firm.on(keyless), { apiKey: 'rk_test_private', livemode: false }, undefined, 'set QUITTANCE_SECRET_KEY'],
  ] as const;
  for (const [caller, input, field, words] of refusals) {
    const [error] = (await caller.attempt('configureStripe', input)).userErrors;
    expect([error.field[1], error.message]).toEqual([field, expect.stringContaining(words)]);
    expect(error.message).not.toContain('private');
  }
  expect(await settingsOf(firm)).toMatchObject({ livemode: false, hasApiKey: true });
  expect(await callStripe(firm)).toMatchObject({ data: [] });
  await keyless.close();
});

test('a revoked key is shown and announced once, until it is replaced or works again', async () => {
  const { firm, account } = await stripe.newFirm(world);
  const revoked = account.apiKey;
  const apiKey = account.rollApiKey();
  const [error] = await Promise.all([1, 2].map(() => callStripe(firm).catch((thrown) => thrown)));
  expect(describeStripeError(error)).toMatch(/^Stripe answered 401: .*Invalid API Key provided: …$/);
  expect((await settingsOf(firm)).apiKeyRefusedAt).not.toBeNull();
  expect((await firm.list('events', 'type')).filter(({ type }) => type === 'stripe.key_refused')).toHaveLength(1);

  await firm.mutate('configureStripe', { apiKey, livemode: false });
  expect((await settingsOf(firm)).apiKeyRefusedAt).toBeNull();

  account.apiKey = revoked;
  await expect(callStripe(firm)).rejects.toMatchObject({ statusCode: 401 });
  account.apiKey = apiKey;
  await callStripe(firm);
  expect((await settingsOf(firm)).apiKeyRefusedAt).toBeNull();
});

test('a call that hangs is tried once more, and given up', async () => {
  const { firm, account } = await stripe.newFirm(world);
  const impatient = await world.startServer({ env: { ...stripe.env, QUITTANCE_STRIPE_TIMEOUT_SECONDS: '0.2' } });
  account.faults.hang('*');
  await expect(callStripe(firm, impatient)).rejects.toThrow('timeout');
  expect(account.calls.length).toBeLessThanOrEqual(2);
});
