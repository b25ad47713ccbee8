import { DataSource } from 'typeorm';
import { dataSourceOptions } from '../../src/platform/database/data-source';
import { migrate } from '../../src/platform/database/migrate';
import type { Reply } from '../support/firm';
import { testUnlessOnCitus } from '../support/skipping';
import type { World } from '../support/world';
import { useReleasedBooks } from './released-books';

let world: World;
let released: Reply[];
let releasedSchema: Reply[];

const INVOICES = `
  SELECT id, status, amount_paid, amount_credited, amount_written_off, amount_due, last_raised_on, marked_overdue_on,
    settlement_count, metadata FROM invoices ORDER BY id`;

// In no order, since a column that comes back is its table's last.
const SCHEMA = `
  SELECT concat_ws(' ', table_name, column_name, udt_name, is_nullable, column_default) AS part
  FROM information_schema.columns WHERE table_schema = 'public'
  UNION SELECT indexdef FROM pg_indexes WHERE schemaname = 'public' AND indexname <> 'invoices_by_status'
  UNION SELECT conname || pg_get_constraintdef(oid) FROM pg_constraint WHERE connamespace = 'public'::regnamespace
  UNION SELECT pg_get_triggerdef(oid) FROM pg_trigger WHERE NOT tgisinternal
  UNION SELECT pg_get_functiondef(oid) FROM pg_proc WHERE pronamespace = 'public'::regnamespace
  UNION SELECT concat_ws(' ', tablename, policyname, qual) FROM pg_policies ORDER BY 1`;

const books = useReleasedBooks(async (restored) => {
  world = restored;
  for (const table of ['invoices', 'customers']) {
    await world.tamper(`UPDATE ${table} SET metadata = jsonb_object(ARRAY['of', id])`);
  }
  released = await world.sql(INVOICES);
  releasedSchema = await world.sql(SCHEMA);
});

test.each(['invoices', 'customers'])('the %s of storage format 1 keep their metadata', async (list) => {
  const records = await books.firm.list(list, 'id metadata');
  for (const { id, metadata } of records) expect(metadata).toEqual({ of: id });
  expect(records.length).toBeGreaterThan(0);
});

// Only `migrate` prepares a transaction for Citus, and it undoes nothing.
testUnlessOnCitus(
  'undoing the upgrade gives the released schema and each whole row back, and it can be done again',
  async () => {
    const { id } = await books.firm.customer({ metadata: { since: 'the upgrade' } });
    const shown = () =>
      Promise.all([books.firm.list('invoices', 'status metadata'), books.firm.list('events', 'data')]);
    const before = await shown();

    // An encrypted secret cannot be taken back to before there were keys.
    await world.sql('UPDATE tenants SET link_secret = DEFAULT');
    const dataSource = await new DataSource(dataSourceOptions(world.databaseUrl)).initialize();
    while ((await world.sql("SELECT FROM migrations WHERE name LIKE 'TenantIsolation%'")).length > 0) {
      await dataSource.undoLastMigration();
    }
    await dataSource.destroy();
    expect(await world.sql(INVOICES)).toEqual(released);
    expect(await world.sql(SCHEMA)).toEqual(releasedSchema);
    expect(await world.sql('SELECT snapshot FROM events WHERE subject_id = $1', [id])).toMatchObject([
      { snapshot: { metadata: { since: 'the upgrade' } } },
    ]);

    await migrate(world.databaseUrl);
    expect(await shown()).toEqual(before);
  },
);
