import { randomBytes } from 'node:crypto';
import { sharedLookUp } from '../../platform/database/shared-look-up';
import type { Transaction } from '../../platform/database/transaction';
import type { Keyring } from '../../platform/secrets/keyring';
import type { StoredSecret } from '../../platform/secrets/stored-secret';
import type { Services } from '../../platform/services';
import { pluck } from '../../platform/values/collections';

/** It lives in the database, so every server honours every other's links, also after a restart. */
export const LINK_SECRET: StoredSecret = {
  table: 'tenants',
  column: 'link_secret',
  tenantColumn: 'id',
  name: "the secret that signs links to PDFs and to customers' pages",
  remedy: 'Discarding makes a new one, and links that have gone out stop working. Email the open invoices again.',
  worksWithoutKey: true,
  discard: (transaction) => storeLinkSecret(transaction, makeLinkSecret()),
};

export function makeLinkSecret(): string {
  return randomBytes(32).toString('hex');
}

export async function storeLinkSecret(transaction: Transaction, stored: string): Promise<void> {
  await transaction.query('UPDATE tenants SET link_secret = $2 WHERE id = $1', [transaction.tenantId, stored]);
}

/** For `reader.load`. They are as stored: see `openLinkSecret`. */
export async function linkSecrets(transaction: Transaction): Promise<string[]> {
  const tenants = await transaction.query<{ stored: string }>(
    'SELECT link_secret AS stored FROM tenants WHERE id = $1',
    [transaction.tenantId],
  );
  return pluck(tenants, 'stored');
}

export function openLinkSecret(keyring: Keyring, tenantId: string, stored = ''): Buffer | undefined {
  const hex = keyring.open(LINK_SECRET, tenantId, stored);
  return hex === undefined ? undefined : Buffer.from(hex, 'hex');
}

/** For a route that needs no key. */
export function linkSecretLookUp({ database, keyring }: Services): (tenantId: string) => Promise<Buffer | undefined> {
  const find = sharedLookUp<{ stored: string }>(
    database,
    'read',
    'SELECT id AS "tenantId", link_secret AS stored FROM tenants WHERE id = ANY ($1)',
  );
  return async (tenantId) => openLinkSecret(keyring, tenantId, (await find(tenantId))?.stored);
}
