import type { Firm } from '../support/firm';

/** The firm as seen with a new key, which is a READER unless the input says otherwise. */
export async function withNewKey(admin: Firm, input: object = {}) {
  const { apiKey, secret } = await admin.mutate('createApiKey', { name: 'Test key', role: 'READER', ...input });
  return Object.assign(admin.withKey(secret), { keyId: apiKey.id as string });
}
