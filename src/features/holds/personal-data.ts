import { ERASED, type Holding, namingIn, updateEach } from '../../platform/personal-data';

/** A hold is no part of the books, so its description need not stay. That of its capture does. */
export const personalData: Holding[] = [
  {
    name: 'holds',
    records: 'SELECT id FROM holds WHERE tenant_id = $1',
    portionSize: 2_000,
    pick: namingIn('SELECT description AS text FROM holds WHERE tenant_id = $1 AND id = wanted'),
    // Under the lock, or it could deadlock with a batch that ends the same holds.
    close: ({ transaction }, ids) => updateEach(transaction, ['holds', 'id'], ids, `description = '${ERASED}'`),
    exported: {
      'found-by-name/holds': 'SELECT id, description, placed_at FROM holds WHERE tenant_id = $1 AND id = wanted',
    },
  },
];
