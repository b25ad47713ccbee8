import { CUSTOMERS_CSV } from '../../src/features/customers/export-customers';
import { serverTask } from '../../src/platform/access/principal';
import { Extract } from '../../src/platform/exports/extract';
import { BadInputError } from '../../src/platform/values/errors';
import { useWorld } from '../support/world';

const world = useWorld();

/** Storing so many customers would take minutes, so PostgreSQL makes up the rows that the filter matches. */
async function beginExportOf(count: number) {
  const { tenantId } = await world.newFirm();
  const countedIn = `(SELECT :tenantId::text AS tenant_id, id::text COLLATE "C" FROM generate_series(1, ${count}) AS id)`;
  const list = { ...CUSTOMERS_CSV.list!, select: async () => ({ narrow: () => undefined, countedIn }) };
  const choice = { list, filter: {}, order: { key: 'CREATED_AT', direction: 'ASC' as const } };
  const { database } = world.server.services;
  const options = { principal: serverTask(tenantId, 'scheduler'), choice };
  return database.run('scan', tenantId, (start) => Extract.begin(database, start, options));
}

test('a filtered export takes 500,000 records, and refuses one more before it begins', async () => {
  await expect(beginExportOf(500_000)).resolves.toBeInstanceOf(Extract);

  const tooLarge = beginExportOf(500_001);
  await expect(tooLarge).rejects.toThrow(BadInputError);
  await expect(tooLarge).rejects.toThrow('at most 500000 records');
});
