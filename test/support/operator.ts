// What an operator does with commands, for a test that is not about them. A process takes far longer to start.
import '../../src/features';
import { listTenants } from '../../src/features/tenants/administration';
import { createTenant, type NewTenant } from '../../src/features/tenants/create-tenant';
import { Database } from '../../src/platform/database/database';
import { migrate } from '../../src/platform/database/migrate';
import { parseCurrency } from '../../src/platform/values/currency';
import { verifyBooks } from '../../src/platform/verify/verify';
import { emptyDatabase, migratedDatabase } from './process';
import { type TestServer, World } from './world';

const servers: TestServer[] = [];
afterEach(() => Promise.all(servers.splice(0).map((server) => server.close())));

/** `serve`, with no secret key, until the test ends. */
export async function serveHere(databaseUrl: string, { env = {}, worker = false } = {}) {
  await migrate(databaseUrl);
  servers.push(await new World().startServer({ databaseUrl, worker, env: { QUITTANCE_SECRET_KEY: '', ...env } }));
  return servers.at(-1)!;
}

/** `tenant create`, which also migrates. */
export async function addTenant(url: string, settings: Partial<NewTenant> = {}) {
  await migrate(url);
  const tenant = { name: 'Test Firm', currency: parseCurrency('USD'), timeZone: 'UTC', ...settings };
  return whileOpen(url, (database) => createTenant(database, tenant));
}

/** A new database, on which `serve` has neither tables nor a first tenant to make. */
export async function databaseWithTenant(role?: 'owner') {
  const DATABASE_URL = await (role ? emptyDatabase(role) : migratedDatabase());
  return { DATABASE_URL, ...(await addTenant(DATABASE_URL)) };
}

/** `verify`, which must pass. Gives each tenant's report. */
export function verifyAll(url: string) {
  return whileOpen(url, async (database) => {
    const reports = [];
    for (const { id } of await listTenants(database)) reports.push(await verifyBooks(database, id));
    expect(reports).not.toEqual([]);
    expect(reports.flatMap(({ problems }) => problems)).toEqual([]);
    return reports;
  });
}

async function whileOpen<Result>(url: string, work: (database: Database) => Promise<Result>) {
  const database = await Database.open({ url });
  return work(database).finally(() => database.close());
}
