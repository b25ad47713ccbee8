import type { Services } from '../../platform/services';
import { parseCurrency } from '../../platform/values/currency';
import { PLACEHOLDER_NAME } from '../../platform/values/placeholder-name';
import { revokeFromTheStart } from '../access/revoke-api-key';
import { createTenant } from './create-tenant';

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
    await revokeFromTheStart(transaction, created.tenantId);
    return { tenantId: created.tenantId };
  });
}
