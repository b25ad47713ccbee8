import { migrate } from '../../src/platform/database/migrate';
import { verifyBooks } from '../../src/platform/verify/verify';
import { citusWorkers } from '../support/databases';
import type { Firm } from '../support/firm';
import { describeOnCitus, describeUnlessOnCitus } from '../support/skipping';
import { World } from '../support/world';
import { keepBusyBooks } from '../verify/busy-books';
import { urlOfOwner } from './owner';

describeUnlessOnCitus('without Citus', () => {
  const world = new World();
  beforeAll(() => world.createDatabase());
  afterAll(() => world.close());

  test('migrate --citus says what is missing, and changes nothing', async () => {
    await expect(migrate(world.databaseUrl, { citus: true })).rejects.toThrow('Run CREATE EXTENSION citus');
    expect(await world.sql("SELECT FROM pg_tables WHERE schemaname = 'public'")).toEqual([]);
  });
});

describeOnCitus.each(['superuser', 'plain role'])('books kept by a %s, then sharded', (role) => {
  const world = new World();
  let databaseUrl: string;
  let firms: [Firm, ...Firm[]];
  let before: { verdict: unknown; guards: unknown };
  let distributed: string[];

  const verify = () => verifyBooks(world.server.services.database, firms[0].tenantId);
  const guards = () =>
    world.sql(`
      SELECT pg_get_triggerdef(oid) FROM pg_trigger WHERE NOT tgisinternal AND pg_table_is_visible(tgrelid) AND tgname !~ '^dist_'
      UNION ALL SELECT conname || pg_get_constraintdef(oid) FROM pg_constraint WHERE connamespace = 'public'::regnamespace
      UNION ALL SELECT relname FROM pg_class WHERE relforcerowsecurity ORDER BY 1`);

  beforeAll(async () => {
    await world.createDatabase();
    databaseUrl = role === 'superuser' ? world.databaseUrl : await urlOfOwner(world);
    await migrate(databaseUrl);
    world.server = await world.startServer({ databaseUrl });
    firms = [await world.newFirm(), ...(await Promise.all(Array.from({ length: 24 }, () => world.newFirm())))];
    await keepBusyBooks(firms[0]);
    before = { verdict: await verify(), guards: await guards() };
    ({ distributed } = await migrate(databaseUrl, { citus: true }));
  }, 600_000);
  afterAll(() => world.close());

  test('every table is sharded alike, and the workers share the tenants', async () => {
    const tables = await world.sql(`
      SELECT colocationid FROM pg_class LEFT JOIN pg_dist_partition ON logicalrelid = pg_class.oid
      WHERE relkind = 'r' AND relnamespace = 'public'::regnamespace AND relname NOT IN ('migrations', 'smtp_presence', 'guess_allowances', 'provider_proofs')`);
    expect(tables).toEqual(distributed.map(() => ({ colocationid: tables[0].colocationid })));
    const used = await world.sql(`
      SELECT DISTINCT nodename, nodeport FROM citus_shards JOIN run_command_on_shards('tenants', 'SELECT count(*) FROM %s')
      USING (shardid) WHERE result <> '0'`);
    expect(used).toHaveLength(citusWorkers().length);
  });

  test('the books and their guards are as they were, and a second run does nothing', async () => {
    expect(before.verdict).toMatchObject({ ok: true });
    expect({ verdict: await verify(), guards: await guards() }).toEqual(before);
    expect(await migrate(databaseUrl, { citus: true })).toEqual({ applied: [], distributed: [] });
  });

  test('the server that was running goes on posting', async () => {
    await firms[0].mutate('settleInvoice', { invoiceId: (await firms[0].invoice()).id });
    expect((await verify()).problems).toEqual([]);
  });

  test('the workers apply row-level security and the triggers', async () => {
    const run = ({ tenantId }: Firm, sql: string) =>
      world.server.services.database.run('write', tenantId, (transaction) => transaction.query(sql));
    for (const firm of firms) expect(await run(firm, 'SELECT id FROM tenants')).toEqual([{ id: firm.tenantId }]);
    const intrusion = `INSERT INTO accounts VALUES ('${firms[1]!.tenantId}', 'acc_x', 'x', 'X', 'ASSET')`;
    await expect(run(firms[0], intrusion)).rejects.toThrow(/row-level security policy for table "accounts_\d+"/);
    await expect(run(firms[0], 'DELETE FROM ledger_entries')).rejects.toThrow(/on ledger_entries_\d+ would rewrite/);
  });

  test('a later migration alters sharded tables, and its own are sharded unasked', async () => {
    await world.sql('DROP TABLE original_pdfs');
    await world.sql('DROP TABLE document_styles');
    await world.sql('DROP FUNCTION refuse_older_server CASCADE');
    await world.sql('DROP PROCEDURE refuse_if_newer');
    await world.sql("DELETE FROM migrations WHERE name ~ '^(OlderServers|Printing)'");
    expect(await migrate(databaseUrl)).toEqual({
      applied: [expect.stringMatching(/^OlderServers/), expect.stringMatching(/^Printing/)],
      distributed: ['document_styles', 'original_pdfs'],
    });
    expect(await guards()).toEqual(before.guards);
    const { originalPdfUrl } = await firms[0].read('Invoice', (await firms[0].invoice()).id, 'originalPdfUrl');
    expect(await (await fetch(originalPdfUrl)).text()).toMatch(/^%PDF/);
  });
});
