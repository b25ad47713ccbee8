// Books that a release sharded must come out of an upgrade as they would on one PostgreSQL, in shards like new ones.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { migrate } from '../../src/platform/database/migrate';
import { loadDump, shardAsReleased } from '../releases/released-books';
import { eventually } from '../support/eventually';
import { describeOnCitus } from '../support/skipping';
import { useWorld, World } from '../support/world';
import { urlOfOwner } from './owner';

const dumps = readdirSync(join(__dirname, '../releases')).filter((file) => /^format-1.*\.dump$/.test(file));

/** Over a megabyte, which is enough for the upgrade to gather statistics. */
const MANY_CUSTOMERS = `
  INSERT INTO customers (tenant_id, id, name, search_text, created_at)
  SELECT tenants.id, 'cus_' || number, repeat('a', 200), repeat('A', 200), 'epoch'
  FROM tenants, generate_series(1, 2500) AS number`;

/** A worker's own tables and routines. Citus adds a shard's number to the name of each of its parts. */
const WORKER_SCHEMA = `
  WITH shards AS (SELECT oid, relname, relforcerowsecurity FROM pg_class WHERE relkind = 'r' AND relname ~ '_\\d{6}$')
  SELECT json_agg(DISTINCT regexp_replace(part, '_\\d{6}\\M', '', 'g')) FROM (
    SELECT concat_ws(' ', relname, relforcerowsecurity, attname, format_type(atttypid, atttypmod), attnotnull,
        attcollation::regcollation, pg_get_expr(adbin, adrelid))
      FROM shards JOIN pg_attribute ON attrelid = shards.oid AND attnum > 0 AND NOT attisdropped
      LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum
    UNION SELECT pg_get_indexdef(indexrelid) FROM shards JOIN pg_index ON indrelid = shards.oid
    UNION SELECT concat_ws(' ', relname, conname, pg_get_constraintdef(item.oid))
      FROM shards JOIN pg_constraint AS item ON conrelid = shards.oid
    UNION SELECT concat_ws(' ', pg_get_triggerdef(item.oid), tgenabled)
      FROM shards JOIN pg_trigger AS item ON tgrelid = shards.oid AND NOT tgisinternal
    UNION SELECT concat_ws(' ', relname, polname, pg_get_expr(polqual, polrelid))
      FROM shards JOIN pg_policy ON polrelid = shards.oid
    UNION SELECT pg_get_functiondef(oid) FROM pg_proc WHERE pronamespace = 'public'::regnamespace
  ) AS parts (part)`;

async function schemaOfWorkers(world: World): Promise<string[][]> {
  const workers = await world.sql('SELECT result FROM run_command_on_workers($1)', [WORKER_SCHEMA]);
  return workers.map(({ result }) => JSON.parse(result));
}

async function rowsOf(world: World) {
  const tables: Record<string, unknown[]> = {};
  for (const { name } of await world.sql(
    "SELECT tablename AS name FROM pg_policies WHERE policyname = 'tenant_isolation'",
  )) {
    const rows = await world.sql(`SELECT to_jsonb(item)::text AS text FROM ${name} AS item`);
    tables[name] = rows.map(({ text }) => text).sort();
  }
  return tables;
}

describeOnCitus('on Citus', () => {
  const fresh = useWorld();

  describe.each(dumps)('%s, sharded and then upgraded by a plain role,', (dump) => {
    const [sharded, whole] = [new World(), new World()];

    beforeAll(async () => {
      await whole.createDatabase();
      loadDump(dump, whole.databaseUrl);
      await whole.sql(MANY_CUSTOMERS);
      await migrate(whole.databaseUrl);

      await sharded.createDatabase();
      const url = await urlOfOwner(sharded);
      loadDump(dump, url);
      await sharded.sql(MANY_CUSTOMERS);
      await shardAsReleased(url);
      await migrate(url);
    }, 900_000);
    afterAll(() => Promise.all([sharded.close(), whole.close()]));

    test('has the rows that it would have unsharded', async () => {
      const expected = await rowsOf(whole);
      expect(expected.ledger_entries).not.toEqual([]);
      expect(await rowsOf(sharded)).toEqual(expected);
    });

    test('has statistics for its large tables', async () => {
      const sql = `SELECT DISTINCT result FROM run_command_on_shards('customers', $$SELECT pg_stat_get_analyze_count('%s'::regclass)$$)`;
      await eventually(async () => expect(await sharded.sql(sql)).toEqual([{ result: '1' }]));
    });

    test('has the shards of a new database', async () => {
      const expected = await schemaOfWorkers(fresh);
      expect(expected[0]).toContainEqual(expect.stringContaining('one_outcome_per_key'));
      expect(await schemaOfWorkers(sharded)).toEqual(expected);
    });
  });
});
