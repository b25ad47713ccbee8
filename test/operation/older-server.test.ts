import { DataSource } from 'typeorm';
import { dataSourceOptions } from '../../src/platform/database/data-source';
import { holdWrites, requireSameVersion } from '../../src/platform/database/newer-database';
import { mutationText } from '../support/firm';
import { untilWaiting } from '../support/locks';
import { testUnlessOnCitus } from '../support/skipping';
import { useWorld } from '../support/world';

const world = useWorld();

const LATER_MIGRATION = "INSERT INTO migrations (timestamp, name) VALUES (9999999999999, 'Later9999999999999')";
const REFUSED = {
  message: expect.stringContaining('This server is older than its database'),
  extensions: { code: 'UNAVAILABLE', retryable: true },
};
const create = (key: string) => [mutationText('createCustomer'), { key, input: { name: key } }] as const;
const forgetLaterMigration = () => world.sql("DELETE FROM migrations WHERE name LIKE 'Later%'");

afterEach(forgetLaterMigration);

test('once a later version has migrated, writes are refused as retryable and the server is not ready', async () => {
  const firm = await world.newFirm();
  await firm.customer({ name: 'before' });
  expect((await firm.fetch('/readyz')).status).toBe(200);

  await world.sql(LATER_MIGRATION);
  expect(await firm.request(...create('after'))).toMatchObject({ errors: [REFUSED] });
  const readiness = await firm.fetch('/readyz');
  expect([readiness.status, await readiness.json()]).toMatchObject([503, { reason: REFUSED.message }]);
  expect((await firm.fetch('/healthz')).status).toBe(200);
  const background = world.server.services.database.run('background', firm.tenantId, (transaction) =>
    transaction.query('DELETE FROM quota_buckets'),
  );
  await expect(background).rejects.toThrow('the database is newer');

  // The key is unused, so a server that knows every migration does the work.
  await forgetLaterMigration();
  expect(await firm.query(...create('after'))).toMatchObject({ createCustomer: { replayed: false } });
});

test('a key that could not be looked up works as soon as the database does', async () => {
  const firm = await world.newFirm();
  await world.sql(LATER_MIGRATION);
  expect(await firm.request(...create('first'))).toMatchObject({ errors: [REFUSED] });
  await forgetLaterMigration();
  expect(await firm.query(...create('first'))).toMatchObject({ createCustomer: { replayed: false } });
});

test('a migration waits for the write under way, and the write that waits for it is refused', async () => {
  const firm = await world.newFirm();
  const dataSource = await new DataSource(dataSourceOptions(world.databaseUrl)).initialize();
  const migration = dataSource.createQueryRunner();
  await migration.startTransaction();

  const underWay = await world.server.services.database.begin('background', firm.tenantId);
  await underWay.query('SELECT');
  const held = holdWrites(migration);
  await untilWaiting(world, 1);
  await underWay.close();
  await held;

  const waiting = firm.request(...create('late'));
  await untilWaiting(world, 1);
  await migration.query(LATER_MIGRATION);
  await migration.commitTransaction();
  await dataSource.destroy();
  expect(await waiting).toMatchObject({ errors: [REFUSED] });
});

test('a command that only reads says so if the database needs migrating', async () => {
  await requireSameVersion(world.databaseUrl);
  const [last] = await world.sql('DELETE FROM migrations WHERE id = (SELECT max(id) FROM migrations) RETURNING *');
  await expect(requireSameVersion(world.databaseUrl)).rejects.toThrow('Run quittance migrate first');
  await world.sql('INSERT INTO migrations (timestamp, name) VALUES ($1, $2)', [last.timestamp, last.name]);
});

// Citus's workers are not told a transaction's name.
testUnlessOnCitus.each([
  ['write', 'INSERT INTO outcomes SELECT * FROM outcomes WHERE false'],
  ['control', 'UPDATE quota_buckets SET tokens = 0'],
  ['background', 'UPDATE webhook_deliveries SET leased_until = now()'],
  ['background', 'UPDATE emails SET attempt_count = 1'],
  ['background', 'INSERT INTO stripe_events SELECT * FROM stripe_events WHERE false'],
])('PostgreSQL refuses version 0.1 in its %s pool, with a state that it retries: %s', async (pool, statement) => {
  const { tenantId } = await world.newFirm();
  const client = await world.connect();
  await client.query(`SET role = quittance_server; SET quittance.tenant = '${tenantId}'`);
  // An operator's own session is let through.
  await client.query(statement);
  await client.query(`SET application_name = 'quittance ${pool} ${tenantId}'`);
  await expect(client.query(statement)).rejects.toMatchObject({ code: expect.stringMatching(/^57/) });
});
