import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DataSource } from 'typeorm';
import { distributeTables, prepareForShards } from '../../src/platform/database/citus';
import { dataSourceOptions } from '../../src/platform/database/data-source';
import { findPostgresProgram } from '../../src/platform/database/local-cluster/binaries';
import { migrate } from '../../src/platform/database/migrate';
import { citusWorkers } from '../support/databases';
import { Firm } from '../support/firm';
import { type TestServer, World } from '../support/world';

/** Into a new database, and not by `quittance restore`, which would migrate at once. */
export async function restoreReleasedBooks(world: World, dump = 'format-1.dump') {
  await world.createDatabase();
  loadDump(dump, world.databaseUrl);
  if (citusWorkers().length > 0) await shardAsReleased(world.databaseUrl);
}

export function loadDump(dump: string, databaseUrl: string) {
  const options = ['--no-owner', '--no-privileges', `--dbname=${databaseUrl}`];
  const env = { ...process.env, PGOPTIONS: '-c quittance.maintenance=on' };
  execFileSync(findPostgresProgram('pg_restore'), [...options, join(__dirname, dump)], { env });
}

/** What the release's own `migrate --citus` did, so that the upgrade meets sharded tables. */
export async function shardAsReleased(databaseUrl: string) {
  const dataSource = await new DataSource(dataSourceOptions(databaseUrl)).initialize();
  await dataSource
    .transaction(async ({ queryRunner }) => {
      await prepareForShards(queryRunner!);
      await queryRunner!.query("SET LOCAL quittance.maintenance = 'on'");
      await distributeTables(queryRunner!);
    })
    .finally(() => dataSource.destroy());
}

/** The books of `format-1.dump`, upgraded and served. `prepare` may change them before they are migrated. */
export function useReleasedBooks(prepare?: (world: World, tenantId: string) => Promise<void>) {
  const world = new World();
  const books = {} as { firm: Firm; server: TestServer };
  beforeAll(async () => {
    const { tenantId, apiKey } = JSON.parse(readFileSync(join(__dirname, 'format-1.json'), 'utf8'));
    await restoreReleasedBooks(world);
    await prepare?.(world, tenantId);
    await migrate(world.productUrl);
    books.server = await world.startServer();
    books.firm = new Firm(books.server.url, apiKey, tenantId);
  });
  afterAll(() => world.close());
  return books;
}
