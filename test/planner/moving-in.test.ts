import { finishImports } from '../../src/features/moving-in/finish-import';
import { csv, Files } from '../moving-in/files';
import { runOnce } from '../support/jobs';
import { useWorld } from '../support/world';
import { rowsRead, stopAutovacuum } from './support';

const world = useWorld();

test("with no statistics, a file's rows do not each read all of the tenant's customers", async () => {
  await stopAutovacuum(world);
  const firm = await world.newFirm();
  const names = Array.from({ length: 500 }, (_, index) => `Customer ${index}`);
  await new Files(firm, 'CUSTOMERS').import(csv('Name', ...names));
  await runOnce(world.server.services, finishImports, firm.tenantId);

  const invoices = csv(
    'No,Customer,Date,Balance',
    ...names.slice(0, 20).map((name) => `No. ${name},${name},2025-12-01,1`),
  );
  const preview = async () =>
    expect(await new Files(firm, 'OPEN_INVOICES').preview(invoices)).toMatchObject({ added: 20 });
  expect(await rowsRead(world.server, preview, 'customers')).toBeLessThan(200);
  expect(
    await rowsRead(world.server, () => new Files(firm, 'CUSTOMERS').preview(csv('Name', names[0]!)), 'imported_rows'),
  ).toBeLessThan(10);
});
