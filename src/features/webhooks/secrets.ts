import { randomBytes } from 'node:crypto';
import type { Transaction } from '../../platform/database/transaction';
import type { StoredSecret } from '../../platform/secrets/stored-secret';
import type { Books } from '../../platform/writer/books';
import { WebhookSecret } from './secret.entity';

export const DEFAULT_OVERLAP_SECONDS = 86_400;
export const SECRET_LOST = "Its secret was lost with the server's key. Rotate the secret, then enable it.";

export const WEBHOOK_SECRET: StoredSecret = {
  table: 'webhook_secrets',
  column: 'secret',
  name: 'the secrets of webhook endpoints',
  remedy: 'Call rotateWebhookSecret, give the receiver the new secret, and enable the endpoint. Its events wait.',
  worksWithoutKey: true,

  async discard(transaction, values) {
    const lost = 'tenant_id = $1 AND secret = ANY ($2)';
    await transaction.query(
      `UPDATE webhook_endpoints SET enabled = false, disabled_reason = $3 WHERE tenant_id = $1 AND enabled
       AND id IN (SELECT endpoint_id FROM webhook_secrets WHERE ${lost} AND expires_at IS NULL)`,
      [transaction.tenantId, values, SECRET_LOST],
    );
    await transaction.query(`UPDATE webhook_secrets SET secret = '', expires_at = 'epoch' WHERE ${lost}`, [
      transaction.tenantId,
      values,
    ]);
  },
};

export function addSecret(books: Books, endpointId: string): WebhookSecret {
  return books.insert(WebhookSecret, {
    id: books.newId(WebhookSecret),
    endpointId,
    secret: books.keyring.seal(WEBHOOK_SECRET, books.tenant.id, `whsec_${randomBytes(32).toString('base64')}`),
    expiresAt: null,
  });
}

/** The secrets that sign an endpoint's requests now, newest first. */
export async function secretsInUse(transaction: Transaction, endpointId: string, now: Date): Promise<WebhookSecret[]> {
  const secrets = await transaction.findAll(WebhookSecret, 'endpointId', [endpointId]);
  return secrets.filter(({ expiresAt }) => !expiresAt || expiresAt > now).reverse();
}
