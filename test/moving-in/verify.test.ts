import { verifyBooks } from '../../src/platform/verify/verify';
import { useWorld } from '../support/world';
import { csv, expectSoundBooks, Files } from './files';

const world = useWorld();

const many = Array.from({ length: 300 }, (_, index) => `Customer ${index}`);

// prettier-ignore
test.each([
  ['spreadsheet imports', 'added is 1, but should be 2', 2, 'UPDATE spreadsheet_imports SET added = 1, known = 1'],
  ['spreadsheet imports', 'status is RUNNING, but should be COMPLETED', 2, "UPDATE spreadsheet_imports SET status = 'RUNNING'"],
  ['spreadsheet imports', 'rowCount is 299, but should be 300', 300, 'UPDATE spreadsheet_imports SET row_count = 299'],
  ['spreadsheet imports', 'whether all its rows are done is true', 300, 'UPDATE spreadsheet_imports SET known = 50'],
  ['imported rows', 'it is no customer', 2, "UPDATE imported_rows SET record_id = 'cus_gone'"],
])('verify finds in %s that %s', async (check, message, rowCount, change) => {
  const firm = await world.newFirm();
  await new Files(firm, 'CUSTOMERS').import(csv('Name', ...many.slice(0, rowCount)));
  await expectSoundBooks(world, firm);

  await world.tamper(`${change} WHERE tenant_id = '${firm.tenantId}'`);
  const { problems } = await verifyBooks(world.server.services.database, firm.tenantId);
  expect(problems).toMatchObject([{ check, message: expect.stringContaining(message) }]);
});
