import { sharedLookUp } from '../../platform/database/shared-look-up';
import type { Transaction } from '../../platform/database/transaction';
import type { Services } from '../../platform/services';
import { pluck } from '../../platform/values/collections';

/** For `reader.load`. It lives in the database, so every server honours every other's links, also after a restart. */
export async function linkSecrets(transaction: Transaction): Promise<Buffer[]> {
  const tenants = await transaction.query<{ secret: Buffer }>(
    'SELECT link_secret AS secret FROM tenants WHERE id = $1',
    [transaction.tenantId],
  );
  return pluck(tenants, 'secret');
}

/** For a route that needs no key. */
export function linkSecretLookUp({ database }: Services): (tenantId: string) => Promise<Buffer | undefined> {
  const find = sharedLookUp<{ secret: Buffer }>(
    database,
    'read',
    'SELECT id AS "tenantId", link_secret AS secret FROM tenants WHERE id = ANY ($1)',
  );
  return async (tenantId) => (await find(tenantId))?.secret;
}
