import { finishImports } from '../../src/features/moving-in/finish-import';
import { withNewKey } from '../access/keys';
import { eventually } from '../support/eventually';
import type { Firm } from '../support/firm';
import { isDue, runOnce } from '../support/jobs';
import { endSabotage, sabotage } from '../support/sabotage';
import { useWorld } from '../support/world';
import { csv, expectSoundBooks, Files } from './files';

const world = useWorld();
let firm: Firm;
beforeEach(async () => {
  firm = await world.newFirm();
});
afterEach(() => endSabotage(world));

/** Three slices. */
const ROWS = 600;
const rows = (row: (index: number) => string) => Array.from({ length: ROWS }, (_, index) => row(index));
const customerRows = rows((index) => `Customer ${index},c${index}@example.com`);
const CUSTOMERS = csv('Name,Email', ...customerRows);

const count = async (table: string) =>
  (await world.sql(`SELECT FROM ${table} WHERE tenant_id = $1`, [firm.tenantId])).length;
const work = () => runOnce(world.server.services, finishImports, firm.tenantId);
const state = (id: string) => firm.read('SpreadsheetImport', id, 'status added known bad problems { message }');

test('a bad row at the end of a long file keeps all of it out', async () => {
  expect(await new Files(firm, 'CUSTOMERS').refusals(`${CUSTOMERS}Last,nonsense`)).toEqual([
    expect.stringMatching(/^Line 602 /),
  ]);
});

test('an import that fails midway shows how far it is, and is finished once, in the name of who asked', async () => {
  const writer = await withNewKey(firm, { role: 'WRITER' });
  const input = await new Files(firm, 'CUSTOMERS').input(CUSTOMERS);
  const started = (await writer.mutate('importSpreadsheet', input, { key: 'move' })).import;
  expect(started).toMatchObject({ status: 'RUNNING', rowCount: ROWS, added: 250 });

  await sabotage(world, 'customers', "NEW.name = 'Customer 550'");
  await expect(work()).rejects.toThrow();
  await firm.customer({ name: 'Meanwhile' });
  expect(await writer.mutate('importSpreadsheet', input, { key: 'move' })).toMatchObject({
    replayed: true,
    import: { id: started.id, status: 'RUNNING', added: 500 },
  });

  await endSabotage(world);
  expect(await isDue(world.server.services, finishImports, firm.tenantId)).toBe(true);
  await work();
  expect(await state(started.id)).toMatchObject({ status: 'COMPLETED', added: ROWS, known: 0 });
  expect(await isDue(world.server.services, finishImports, firm.tenantId)).toBe(false);
  expect(await count('customers')).toBe(ROWS + 1);
  const events = await world.sql('SELECT type FROM events WHERE actor = $1 ORDER BY sequence', [writer.keyId]);
  expect(events.map(({ type }) => type)).toEqual([
    'spreadsheet_import.started',
    ...rows(() => 'customer.created'),
    'spreadsheet_import.completed',
  ]);
});

test('a row that the books come to refuse while the import runs is named, and the rest go on', async () => {
  const { id } = await new Files(firm, 'CUSTOMERS').import(CUSTOMERS);
  await firm.customer({ name: 'Customer 400', email: 'other@example.com' });
  await work();
  expect(await state(id)).toMatchObject({
    status: 'COMPLETED',
    added: ROWS - 1,
    bad: 1,
    problems: [{ message: expect.stringMatching(/^Line 402 .*exists with other details/) }],
  });
});

test('an import whose file is gone stops and says so, and importing again adds the rest', async () => {
  const files = new Files(firm, 'CUSTOMERS');
  const { id } = await files.import(CUSTOMERS);
  await world.sql('DELETE FROM uploads WHERE tenant_id = $1', [firm.tenantId]);
  await work();
  expect(await state(id)).toMatchObject({
    status: 'STOPPED',
    problems: [{ message: expect.stringContaining('Import it again') }],
  });

  const again = await files.import(CUSTOMERS);
  await work();
  expect(await state(again.id)).toMatchObject({ status: 'COMPLETED', known: 250, added: ROWS - 250 });
});

test('the same rows in two orders, under two keys, on two servers with workers, are each added once', async () => {
  const servers = await Promise.all([1, 2].map(() => world.startServer({ worker: [finishImports] })));
  async function onBoth(kind: ConstructorParameters<typeof Files>[1], header: string, lines: string[]) {
    const imports = await Promise.all(
      servers.map((server, index) =>
        new Files(firm.on(server), kind).import(csv(header, ...(index ? lines.toReversed() : lines))),
      ),
    );
    await eventually(async () => {
      const [one, other] = await Promise.all(imports.map(({ id }) => state(id)));
      expect([one.status, other.status]).toEqual(['COMPLETED', 'COMPLETED']);
      expect([one.added + other.added, one.known + other.known]).toEqual([lines.length, lines.length]);
    });
  }

  await onBoth('CUSTOMERS', 'Name,Email', customerRows);
  // Every hundredth is credit.
  await onBoth(
    'OPEN_INVOICES',
    'No,Customer,Date,Balance',
    rows((index) => `A${index},Customer ${index},2025-12-01,${index % 100 ? 2 : -1}`),
  );
  await onBoth('OPENING_BALANCES', 'Account,Type,Balance', ['Van,Asset,70', 'Owner,Equity,-70']);
  await Promise.all(servers.map((server) => server.close()));

  expect([await count('customers'), await count('invoices'), await count('payments')]).toEqual([ROWS, 594, 6]);
  expect(await firm.balances()).toEqual({
    'accounts-receivable': '1188.00',
    'customer-credit': '6.00',
    'opening-balances': '1182.00',
    owner: '70.00',
    van: '70.00',
  });
  await expectSoundBooks(world, firm);
});
