import type { Database } from '../database/database';
import { type CreatedTenant, createTenant } from '../ledger/create-tenant';
import { parseCurrency } from '../values/currency';

/** Makes a tenant if the database has none. Of several servers that start together, one does. */
export function createFirstTenant(database: Database): Promise<CreatedTenant | undefined> {
  return database.runAcrossTenants('background', async (transaction) => {
    await transaction.query("SELECT pg_advisory_xact_lock(hashtext('quittance first tenant'))");
    const tenants = await transaction.query('SELECT FROM tenants LIMIT 1');
    if (tenants.length > 0) return undefined;
    return createTenant(database, { name: 'My company', currency: parseCurrency('USD'), timeZone: 'UTC' });
  });
}
