import type { Transaction } from '../../platform/database/transaction';
import { declared } from '../../platform/features';
import { found, Refusal } from '../../platform/values/refusal';
import type { Books } from '../../platform/writer/books';
import type { Operation } from '../../platform/writer/operation';
import { ApiKey } from './api-key.entity';
import { RevokeApiKeyInput } from './api/api-key.types';
import { snapshotOf } from './create-api-key';

declare module '../../platform/features' {
  interface Feature {
    /** Whether the tenant has an admin of its own kind, who can make new keys. */
    hasAdmin?: (transaction: Transaction) => Promise<boolean>;
  }
}

export const revokeApiKey: Operation<RevokeApiKeyInput, { apiKey: ApiKey }> = {
  name: 'revokeApiKey',
  input: RevokeApiKeyInput,
  returns: { apiKey: ApiKey },

  async decide(books, { apiKeyId }) {
    const apiKey = found(await books.transaction.find(ApiKey, apiKeyId), 'API key', ['apiKeyId']);
    if (apiKey.revokedAt) return { apiKey };
    if (apiKey.role === 'ADMIN' && !(await hasAnotherAdmin(books, apiKey))) {
      const message = 'This is the last ADMIN key that works. Create another first, or nobody could manage keys.';
      throw new Refusal('INVALID_INPUT', ['apiKeyId'], message);
    }
    books.update(apiKey, { revokedAt: books.now });
    books.emit('api_key.revoked', snapshotOf(apiKey));
    return { apiKey };
  },
};

/** For a new tenant's keys that nobody was shown. They never worked for anyone, so there is no event. */
export async function revokeFromTheStart(transaction: Transaction, tenantId: string): Promise<void> {
  await transaction.query('UPDATE api_keys SET revoked_at = created_at WHERE tenant_id = $1', [tenantId]);
}

async function hasAnotherAdmin(books: Books, apiKey: ApiKey): Promise<boolean> {
  const answers = [hasAnotherAdminKey(books, apiKey), ...declared('hasAdmin').map((ask) => ask(books.transaction))];
  return (await Promise.all(answers)).includes(true);
}

function hasAnotherAdminKey({ transaction, now }: Books, { id }: ApiKey): Promise<boolean> {
  return transaction
    .select(ApiKey)
    .andWhere("item.role = 'ADMIN' AND item.id <> :id AND item.revokedAt IS NULL", { id })
    .andWhere('(item.expiresAt IS NULL OR item.expiresAt > :now)', { now })
    .getExists();
}
