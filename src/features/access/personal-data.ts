import { ERASED, type Holding, idsOfCustomerIn, updateEach } from '../../platform/personal-data';
import { ApiKey } from './api-key.entity';
import { snapshotOf } from './create-api-key';

export const personalData: Holding[] = [
  {
    name: 'keys',
    records: idsOfCustomerIn('api_keys'),

    async end(books, customerId) {
      for (const key of await books.transaction.findAll(ApiKey, 'customerId', [customerId])) {
        if (key.revokedAt) continue;
        books.update(key, { name: ERASED, revokedAt: books.now });
        books.emit('api_key.revoked', snapshotOf(key));
      }
    },
    erase: (transaction, ids) => updateEach(transaction, ['api_keys', 'id'], ids, `name = '${ERASED}'`),
    events: 'true',
    unerased: `${idsOfCustomerIn('api_keys')} AND (revoked_at IS NULL OR name <> '${ERASED}')`,
    exported: {
      'api-keys': `
        SELECT id, name, role, created_at, expires_at, revoked_at,
          (SELECT counted_at FROM quota_buckets WHERE tenant_id = $1 AND holder_id = wanted) AS last_used_at
        FROM api_keys WHERE tenant_id = $1 AND id = wanted`,
    },
  },
];
