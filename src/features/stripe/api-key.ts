import type { StoredSecret } from '../../platform/secrets/stored-secret';

export const API_KEY: StoredSecret = {
  table: 'stripe_settings',
  column: 'api_key',
  name: "Stripe's API key",
  remedy: 'Enter it again with configureStripe.',
  discard: (transaction, values) =>
    transaction.query(
      'UPDATE stripe_settings SET api_key = NULL, api_key_refused_at = NULL WHERE tenant_id = $1 AND api_key = ANY ($2)',
      [transaction.tenantId, values],
    ),
};

/** Undefined for anything but a restricted or a secret key. */
export function livemodeOf(apiKey: string): boolean | undefined {
  const mode = /^[rs]k_(live|test)_[!-~]{1,247}$/.exec(apiKey.trim())?.[1];
  return mode === undefined ? undefined : mode === 'live';
}

export function modeName(livemode: boolean): string {
  return livemode ? 'live mode' : 'test mode';
}
