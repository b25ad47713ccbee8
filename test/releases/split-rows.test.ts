import { DataSource } from 'typeorm';
import { dataSourceOptions } from '../../src/platform/database/data-source';
import { migrate } from '../../src/platform/database/migrate';
import type { Reply } from '../support/firm';
import type { World } from '../support/world';
import { useReleasedBooks } from './released-books';

let world: World;
let released: Reply[];

const INVOICES = `
  SELECT id, status, amount_paid, amount_credited, amount_written_off, amount_due, last_raised_on, marked_overdue_on,
    settlement_count, metadata FROM invoices ORDER BY id`;

const books = useReleasedBooks(async (restored) => {
  world = restored;
  for (const table of ['invoices', 'customers']) {
    await world.tamper(`UPDATE ${table} SET metadata = jsonb_build_object('of', id)`);
  }
  released = await world.sql(INVOICES);
});

test.each(['invoices', 'customers'])('the %s of storage format 1 keep their metadata', async (list) => {
  const records = await books.firm.list(list, 'id metadata');
  for (const { id, metadata } of records) expect(metadata).toEqual({ of: id });
  expect(records.length).toBeGreaterThan(0);
});

test('undoing the split gives each invoice and event its whole row back, and it can be done again', async () => {
  const { id } = await books.firm.customer({ metadata: { since: 'the upgrade' } });
  const shown = () => Promise.all([books.firm.list('invoices', 'status metadata'), books.firm.list('events', 'data')]);
  const before = await shown();

  // An encrypted secret cannot be taken back to before there were keys.
  await world.sql('UPDATE tenants SET link_secret = DEFAULT');
  const dataSource = await new DataSource(dataSourceOptions(world.databaseUrl)).initialize();
  while ((await world.sql("SELECT FROM migrations WHERE name LIKE 'CheaperSettling%'")).length > 0) {
    await dataSource.undoLastMigration();
  }
  await dataSource.destroy();
  expect(await world.sql(INVOICES)).toEqual(released);
  expect(await world.sql('SELECT snapshot FROM events WHERE subject_id = $1', [id])).toMatchObject([
    { snapshot: { metadata: { since: 'the upgrade' } } },
  ]);

  await migrate(world.databaseUrl);
  expect(await shown()).toEqual(before);
});
