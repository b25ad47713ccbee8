import { Client } from 'pg';
import { Database } from '../platform/database/database';
import { CONNECT_TIMEOUT_MS, whenAdmitted } from '../platform/database/elastic-pool';
import { openLocalCluster } from '../platform/database/local-cluster';
import { defaultDataDirectory } from '../platform/database/local-cluster/layout';
import { migrate } from '../platform/database/migrate';
import { requireSameVersion } from '../platform/database/newer-database';
import type { Keyring } from '../platform/secrets/keyring';
import { BadInputError } from '../platform/values/errors';
import { type Configuration, readConfiguration } from './configuration';
import { reasonFor } from './failure';
import { reportStep } from './progress';
import { openKeyring } from './secret-keys';

export const NO_BOOKS = 'This database holds no books. Check DATABASE_URL and QUITTANCE_DATA_DIR.';

export interface DatabaseAccess {
  url: string;
  /** For people to read, so it holds no password. */
  description: string;
  close(): Promise<void>;
}

/** Reaches the database that DATABASE_URL names or, without one, the local cluster. */
export async function accessDatabase(
  { databaseUrl, dataDirectory = defaultDataDirectory() }: Configuration,
  onOutage?: (error: Error) => void,
): Promise<DatabaseAccess> {
  if (databaseUrl === undefined) {
    const cluster = await openLocalCluster({ dataDirectory, onOutage });
    return { ...cluster, description: `private PostgreSQL in ${dataDirectory}` };
  }
  return { url: databaseUrl, description: await tryConnection(databaseUrl), close: () => Promise.resolve() };
}

/** For a short command: the configured database as it stands, for as long as the work takes. */
export async function withDatabaseUrl<Result>(work: (url: string) => Promise<Result>): Promise<Result> {
  const access = await accessDatabase(readConfiguration());
  return work(access.url).finally(() => access.close());
}

/** For a short command: the configured database, migrated and open, for as long as the work takes. */
export function withDatabase<Result>(work: (database: Database) => Promise<Result>): Promise<Result> {
  return withDatabaseUrl((url) => migrate(url, { report: reportStep }).then(() => whileOpen(url, work)));
}

/** `withDatabase`, for a command that stores secrets. */
export function withKeyring<Result>(work: (database: Database, keyring: Keyring) => Promise<Result>): Promise<Result> {
  return withDatabase(async (database) => work(database, await openKeyring(database, readConfiguration().secretKeys)));
}

/** For a command that only reads. It does not migrate, so it works on a standby and changes no evidence. */
export function withExistingBooks<Result>(work: (database: Database) => Promise<Result>): Promise<Result> {
  return withDatabaseUrl((url) =>
    whileOpen(url, async (database) => {
      await requireBooks(database);
      await requireSameVersion(url);
      return work(database);
    }),
  );
}

export async function requireBooks(database: Pick<Database, 'administer'>): Promise<void> {
  const tables = await database.administer("SELECT WHERE to_regclass('book_heads') IS NOT NULL");
  if (tables.length === 0) throw new BadInputError(NO_BOOKS);
}

export async function whileOpen<Result>(url: string, work: (database: Database) => Promise<Result>): Promise<Result> {
  const database = await Database.open({ url, transactionPooling: readConfiguration().transactionPooling });
  return work(database).finally(() => database.close());
}

async function tryConnection(url: string): Promise<string> {
  const { database = '', host, port } = clientFor(url);
  const description = `${database} at ${host}:${port}`;
  try {
    await whenAdmitted(() => {
      const client = clientFor(url).on('error', () => undefined);
      return client.connect().finally(() => client.end());
    });
    return description;
  } catch (error) {
    throw new BadInputError(`Cannot connect to DATABASE_URL (${description}): ${reasonFor(error)}`);
  }
}

function clientFor(url: string): Client {
  try {
    return new Client({ connectionString: url, connectionTimeoutMillis: CONNECT_TIMEOUT_MS });
  } catch (error) {
    const advice = 'Characters such as / # ? in a password must be percent-encoded.';
    throw new BadInputError(`DATABASE_URL cannot be used: ${reasonFor(error)}. ${advice}`);
  }
}
