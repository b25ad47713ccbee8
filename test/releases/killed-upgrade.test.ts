import { execFileSync } from 'node:child_process';
import { findPostgresProgram } from '../../src/platform/database/local-cluster/binaries';
import { citusWorkers } from '../support/databases';
import { eventually } from '../support/eventually';
import { untilWaiting } from '../support/locks';
import { runCli, startCli } from '../support/process';
import { World } from '../support/world';
import { restoreReleasedBooks } from './released-books';

const world = new World();
beforeAll(() => restoreReleasedBooks(world));
afterAll(() => world.close());

/** Without the counter of `migrations`, which no rollback takes back, and without pg_dump's own random key. */
function dump() {
  const text = execFileSync(findPostgresProgram('pg_dump'), [world.databaseUrl], { encoding: 'utf8' });
  return text.replace(/^(SELECT pg_catalog.setval|\\(un)?restrict).*/gm, '');
}

test('an upgrade tells each step as it begins, and leaves the database as it was if it is killed', async () => {
  const before = dump();
  // The upgrade stalls late, with the invoices and entries rewritten.
  await world.sql(`
    CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN PERFORM pg_sleep(3600); END $$`);
  await world.sql('CREATE TRIGGER stall BEFORE UPDATE ON stripe_events EXECUTE FUNCTION stall()');
  const environment = { DATABASE_URL: world.databaseUrl };

  const upgrade = startCli(['migrate'], environment);
  // On Citus, every worker stalls.
  await untilWaiting(world, citusWorkers().length || 1, 'PgSleep');
  await eventually(() => expect(upgrade.output.stderr).toMatch(/^Migrating 1 of \d+: [^]* of \d+: StripeEvents\n$/));
  await upgrade.stop('SIGKILL');
  await untilWaiting(world, 0, 'PgSleep');

  await world.sql('DROP FUNCTION stall CASCADE');
  expect(dump()).toBe(before);
  for (const command of ['migrate', 'verify']) expect(await runCli([command], environment)).toMatchObject({ code: 0 });
});
