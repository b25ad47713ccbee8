import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findPostgresProgram } from '../../src/platform/database/local-cluster/binaries';
import { migrate } from '../../src/platform/database/migrate';
import { Firm } from '../support/firm';
import { type TestServer, World } from '../support/world';

/** Into a new database, and not by `quittance restore`, which would migrate at once. */
export async function restoreReleasedBooks(world: World) {
  await world.createDatabase();
  const options = ['--no-owner', '--no-privileges', `--dbname=${world.databaseUrl}`];
  execFileSync(findPostgresProgram('pg_restore'), [...options, join(__dirname, 'format-1.dump')]);
}

/** The books of `format-1.dump`, upgraded and served. `prepare` may change them before they are migrated. */
export function useReleasedBooks(prepare?: (world: World, tenantId: string) => Promise<void>) {
  const world = new World();
  const books = {} as { firm: Firm; server: TestServer };
  beforeAll(async () => {
    const { tenantId, apiKey } = JSON.parse(readFileSync(join(__dirname, 'format-1.json'), 'utf8'));
    await restoreReleasedBooks(world);
    await prepare?.(world, tenantId);
    await migrate(world.databaseUrl);
    books.server = await world.startServer();
    books.firm = new Firm(books.server.url, apiKey, tenantId);
  });
  afterAll(() => world.close());
  return books;
}
