import { ERASED, type Holding, namingIn, updateEach, versionsInEvents } from '../../platform/personal-data';

/** A hold is no part of the books, so its description and metadata need not stay. Those of its capture do. */
export const personalData: Holding[] = [
  {
    name: 'holds',
    records: 'SELECT id FROM holds WHERE tenant_id = $1',
    portionSize: 2_000,
    pick: namingIn(`
      ${versionsInEvents('NULL')} UNION ALL
      SELECT NULL, unnest(ARRAY[description, external_id::text]), NULL FROM holds WHERE tenant_id = $1 AND id = wanted`),
    // Under the lock, or it could deadlock with a batch that ends the same holds.
    close: ({ transaction }, ids) =>
      updateEach(transaction, ['holds', 'id'], ids, `description = '${ERASED}', metadata_id = NULL`),
    events: 'true',
    exported: {
      'found-by-name/holds': `
        SELECT id, description, external_id, placed_at,
          (SELECT value FROM metadata WHERE tenant_id = $1 AND id = hold.metadata_id) AS metadata
        FROM holds AS hold WHERE tenant_id = $1 AND id = wanted`,
    },
  },
];
