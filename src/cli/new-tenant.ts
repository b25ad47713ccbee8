import { type CreatedTenant, createTenant } from '../features/tenants/create-tenant';
import type { Services } from '../platform/services';
import { parseCurrency } from '../platform/values/currency';
import { PLACEHOLDER_NAME } from '../platform/values/placeholder-name';

export interface FirstTenant {
  tenantId: string;
  apiKey?: string;
}

/** Makes a tenant if the database has none. Of several servers that start together, one does. */
export function createFirstTenant(
  { database, keyring }: Services,
  canShowKey: boolean,
): Promise<FirstTenant | undefined> {
  return database.runAcrossTenants('background', async (transaction) => {
    await transaction.query("SELECT pg_advisory_xact_lock(hashtext('quittance first tenant'))");
    const tenants = await transaction.query('SELECT FROM tenants LIMIT 1');
    if (tenants.length > 0) return undefined;
    const created = await createTenant(
      database,
      { name: PLACEHOLDER_NAME, currency: parseCurrency('USD'), timeZone: 'UTC' },
      keyring,
    );
    if (canShowKey) return created;

    // A key that nobody holds must not count as the tenant's last working one.
    await transaction.query('UPDATE api_keys SET revoked_at = created_at WHERE tenant_id = $1', [created.tenantId]);
    return { tenantId: created.tenantId };
  });
}

export function describeFirstTenant({ tenantId, apiKey }: FirstTenant): string {
  const naming = `Its invoices are from "${PLACEHOLDER_NAME}" until you name it, in the dashboard or with updateTenant.`;
  if (apiKey) {
    return `${describeNewTenant({ tenantId, apiKey })}\n\nPaste the key into the dashboard or GraphiQL.\n${naming}`;
  }
  return [
    `Created tenant ${tenantId}. No key or link is written to a log. To make a key, run:`,
    `  quittance tenant admin-key --tenant ${tenantId}`,
    'For a link that makes you its first admin in the dashboard, run:',
    `  quittance user invite --tenant ${tenantId} --email <your address>`,
    naming,
  ].join('\n\n');
}

export function describeSetUp(url: string): string {
  return `To set up your firm and sign in as its first admin, open this link. It works once, for a day:\n\n  ${url}`;
}

export function describeNewTenant({ tenantId, apiKey }: CreatedTenant): string {
  return `Created tenant ${tenantId}. Save its admin key, which is shown only this once:\n\n  ${apiKey}`;
}
