import { found, Refusal } from '../../platform/values/refusal';
import type { Snapshot } from '../../platform/writer/event.entity';
import type { Operation } from '../../platform/writer/operation';
import { Customer } from '../customers/customer.entity';
import { refuseErased } from '../customers/erased';
import { ApiKey } from './api-key.entity';
import { CreateApiKeyInput } from './api/api-key.types';
import type { ApiSecret } from './secrets';

type NewApiKey = CreateApiKeyInput & Omit<ApiSecret, 'secret'>;

export const createApiKey: Operation<NewApiKey, { apiKey: ApiKey }> = {
  name: 'createApiKey',
  input: CreateApiKeyInput,
  returns: { apiKey: ApiKey },

  check({ role, customerId }) {
    if (customerId !== undefined && role !== 'READER') {
      throw new Refusal('INVALID_INPUT', ['role'], 'A key that is limited to a customer must have the role READER.');
    }
  },

  async decide(books, { name, role, prefix, secretHash, requestsPerMinute, expiresAt, customerId }) {
    if (customerId !== undefined) {
      const customer = found(await books.transaction.find(Customer, customerId), 'customer', ['customerId']);
      refuseErased(customer, ['customerId']);
    }
    if (requestsPerMinute !== undefined && requestsPerMinute > books.tenant.requestsPerMinute) {
      const message = `requestsPerMinute must be at most the tenant's own quota, ${books.tenant.requestsPerMinute}.`;
      throw new Refusal('INVALID_INPUT', ['requestsPerMinute'], message);
    }
    if (expiresAt && expiresAt <= books.now) {
      throw new Refusal('INVALID_INPUT', ['expiresAt'], 'expiresAt must be in the future.');
    }

    const apiKey = books.insert(ApiKey, {
      id: books.newId(ApiKey),
      name,
      role,
      prefix,
      secretHash,
      customerId: customerId ?? null,
      requestsPerMinute: requestsPerMinute ?? null,
      expiresAt: expiresAt ?? null,
      revokedAt: null,
      createdAt: books.now,
    });
    books.emit('api_key.created', snapshotOf(apiKey));
    return { apiKey };
  },
};

export function snapshotOf({ id, name, role, customerId, expiresAt }: ApiKey): Snapshot {
  return { id, name, role, customerId, expiresAt: expiresAt?.toISOString() ?? null };
}
