import type { StoredSecret } from '../../platform/secrets/stored-secret';

export const SIGNING_SECRET: StoredSecret = {
  table: 'stripe_settings',
  column: 'signing_secret',
  name: "Stripe's signing secret",
  remedy: 'Enter it again with configureStripe. Stripe repeats refused events for up to three days.',
  worksWithoutKey: true,
  discard: (transaction, values) =>
    transaction.query(
      "UPDATE stripe_settings SET signing_secret = '' WHERE tenant_id = $1 AND signing_secret = ANY ($2)",
      [transaction.tenantId, values],
    ),
};
